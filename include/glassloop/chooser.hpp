#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "glassloop/time.hpp"

namespace glassloop {

/// The decisions that a host leaves to chance. Each is about when something arrives, never about
/// the order within a queue.
enum class ChoiceKind : std::uint8_t {
  clock_tick,   ///< Node: does a millisecond boundary pass before this reading of the clock?
  wake_up,      ///< Does a sleeping loop wake on time, or so late that a second timer is due too?
  stall,        ///< Does the next timer or frame fall due before what is ready can run?
  frame_phase,  ///< Browser: does a frame for a page at rest come at once, or on the next beat?
  idle_period,  ///< Browser: does an idle period start now, or after the next timer?
  agent,        ///< Of two threads that are ready at much the same time, which goes first?
  delivery,     ///< Node: how late does a connection, or what is sent on one, arrive?
  split,        ///< Node: does a long write arrive whole, or in two parts?
  ready_order,  ///< Node: of the descriptors that one poll finds ready, which is served next?
  pool_effect,  ///< Does this step of a thread-pool job take effect on time, or later?
  pool_report,  ///< Does a pool job that has had its effect report on time, or later?
  pool_order,   ///< Of the pool jobs that could go on now, which does?
  pool_early,   ///< Does a pool job go on early, before this poll or this synchronous call?
  oversleep,    ///< Does a sleeping loop wake as late as it may?
  arrival,      ///< Browser: how late does a response, a script or a click arrive?
  frame_skip,   ///< Browser: does a frame come on its beat, or on the next?
  idle_end,     ///< Browser: does an idle period end before this callback has had its turn?
  broadcast,    ///< Browser: does a broadcast arrive behind the tasks queued just after it?
  parser_end,   ///< Browser: does parsing end behind the tasks that the last script queues?
  agent_hold,   ///< Does a thread that is to start or wake do so on time, or as late as it may?
  first_frame,  ///< Browser: does a page's first frame go ahead of this task?
  page_end,     ///< Browser: how late does the end of the page reach the parser?
  preemption,   ///< Is a thread put aside just before this use of Atomics?
};
inline constexpr std::size_t choice_kind_count = 23;

inline constexpr Milliseconds usual_lateness{20};

/// The kind as a schedule spells it, such as "clock-tick".
std::string_view name(ChoiceKind kind);

struct Option {
  std::string_view label;
  Duration delay{};    ///< How long it holds something back, for a policy that bounds lateness.
  bool holds = false;  ///< It holds one thing back for as long as it may, while all else goes on.
  bool redundant = false;  ///< Other options, here or earlier, give every order that it can.
};

struct Choice {
  ChoiceKind kind;
  std::span<const Option> options;  ///< The first is what the real host most often does.
  std::string_view subject;         ///< If words are wanted: "the stat of a.txt on line 12".
  /// Set if all that the choice does is to let time pass. It says how much can pass before two
  /// things that are pending now change places, and is `no_rival` if nothing else is pending.
  std::optional<Duration> margin;
};

inline constexpr Duration no_rival = Duration::max();

/// A policy for free decisions. A loop without one always takes the first option.
class Chooser {
 public:
  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  virtual ~Chooser() = default;

  /// Returns an index into `choice.options`.
  virtual std::size_t choose(const Choice& choice) = 0;

  /// How far beyond its usual time an I/O operation may be held back, in all. The options that are
  /// offered depend on it.
  [[nodiscard]] virtual Duration lateness() const { return usual_lateness; }
  /// Whether to give choices their subjects, and to call told(). It costs a look at the stack for
  /// each operation, and changes no choice.
  [[nodiscard]] virtual bool wants_words() const { return false; }
  /// Says what came of departing at the nth choice of a kind, counted from 1: "the stat of a.txt on
  /// line 12 finishes after the mkdir of b on line 30".
  virtual void told(ChoiceKind /*kind*/, std::uint64_t /*nth*/, std::string_view /*words*/) {}
};

}  // namespace glassloop
