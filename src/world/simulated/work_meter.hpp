#pragma once

#include <compare>
#include <cstdint>
#include <map>

#include "glassloop/time.hpp"

namespace glassloop {

/// A place in a run at which virtual time can catch up with the work done: the nth reading of the
/// clock since the mth task began. Both count from 1; a write, the end of a job and the start of
/// the next task are readings too.
struct WorkPoint {
  std::uint64_t task = 0;
  std::uint64_t reading = 0;
  std::uint64_t agent = 0;  ///< Workers count from 1, in the order they were started.
  auto operator<=>(const WorkPoint&) const = default;
};

/// The virtual time that heavy work cost, by where it was added.
using Charges = std::map<WorkPoint, Milliseconds>;

/// Measures how much CPU a task spends on work of its own, so that the virtual clock can charge
/// for it. Light tasks cost nothing, which is what makes most runs repeatable with no schedule.
class WorkMeter {
 public:
  /// What a task may use for free.
  static constexpr Milliseconds allowance{50};

  /// The charge that has built up, usually zero. `paid` is the virtual time that the task's clock
  /// readings have cost so far: a spinning loop pays that way, and is not charged twice.
  Milliseconds collect(Duration paid);
  void begin_task();

  void pause();
  void resume();

  static Duration thread_cpu_time();
  /// Real time, good to a few milliseconds, and nearly free to read.
  static Duration coarse_time();

 private:
  void sample(Duration paid);

  Duration last_tick_{};
  Duration last_cpu_ = thread_cpu_time();
  Duration last_paid_{};
  Duration owed_{};
  bool heavy_ = false;
  int pauses_ = 0;
};

}  // namespace glassloop
