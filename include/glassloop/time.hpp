#pragma once

#include <chrono>

namespace glassloop {

using Duration = std::chrono::nanoseconds;
using Milliseconds = std::chrono::milliseconds;

/// Names the time line of a World. It has no now(): time is always asked of the World.
struct WorldClock {
  using duration = Duration;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<WorldClock>;
  static constexpr bool is_steady = true;
};

/// A moment, counted from the start of its World.
using TimePoint = WorldClock::time_point;

/// The deadline of something that will not happen.
inline constexpr TimePoint never = TimePoint::max();

}  // namespace glassloop
