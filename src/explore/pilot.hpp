#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "explore/schedule.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop::explore {

/// How soon the search tries a departure.
enum class Rank : std::uint8_t {
  hold,      ///< It holds one thing back while all else goes on.
  likely,    ///< It changes an order there and then.
  unlikely,  ///< It lets time pass, which may matter later.
  inert,     ///< It lets time pass, and nothing in the rest of the run could tell.
};

/// An option other than the first, at the nth choice of a kind.
struct Departure {
  ChoiceKind kind;
  Rank rank;
  std::uint16_t option;
  std::uint32_t nth;
};
using Departures = std::vector<Departure>;

Departures departures_of(const Schedule& schedule);
/// `rest` has all else.
Schedule schedule_of(const Departures& departures, Schedule rest);

/// Where a run left the usual order, and where else it could have.
struct Course {
  /// Both are in the order of the run. No offer is inert, or later than the lateness allows.
  Departures taken;
  Departures offers;
  /// For each departure that was taken, how many offers came before it.
  std::vector<std::size_t> offers_before;
  bool has_all_offers = true;
};

/// The Chooser of a search. It takes those of the planned departures that it comes to.
class Pilot final : public Chooser {
 public:
  struct Orders {
    Milliseconds lateness = usual_lateness;
    /// Takes a departure however late it makes things, as a replay does.
    bool unbounded = false;
    bool words = false;
    /// No offer is noted after this task of the main agent's.
    std::uint64_t last_task = UINT64_MAX;
  };

  Pilot(const SimulatedWorld& world, Departures plan, const Orders& orders);

  std::size_t choose(const Choice& choice) override;
  [[nodiscard]] Duration lateness() const override { return orders_.lateness; }
  [[nodiscard]] bool wants_words() const override { return orders_.words; }
  void told(ChoiceKind kind, std::uint64_t nth, std::string_view words) override;

  /// What a departure that was taken amounts to.
  struct Reason {
    std::string words;
    bool names_the_order = false;  ///< It says what went ahead of what.
  };

  // For when the run has ended.
  [[nodiscard]] Course course();
  [[nodiscard]] const std::vector<Reason>& reasons() const { return reasons_; }

 private:
  [[nodiscard]] bool allows(const Choice& choice, std::size_t option) const;
  [[nodiscard]] Rank rank(const Choice& choice, const Option& option) const;
  void take(const Choice& choice, Departure departure);
  void note_offers(const Choice& choice, std::uint32_t nth);
  void rouse(std::size_t end);

  const SimulatedWorld* world_;
  Departures plan_;
  Orders orders_;
  std::array<std::uint32_t, choice_kind_count> counts_{};
  Duration stalled_{};
  Course course_;
  std::vector<Reason> reasons_;

  std::size_t first_undecided_ = 0;  // of the offers that are inert unless a rival turns up
  std::size_t seen_by_clock_ = 0;    // the script has read the clock since this many offers
  std::uint64_t readings_ = 0;
};

/// An option in words that stand by themselves: "the click arrives late (20 ms)".
std::string option_in_words(const Choice& choice, std::size_t option);

}  // namespace glassloop::explore
