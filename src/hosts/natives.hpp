#pragma once

#include <cstdint>
#include <vector>

#include "engine/native.hpp"

namespace glassloop {

/// A time as scripts are told it.
inline double to_milliseconds(TimePoint time) {
  return std::chrono::duration<double, std::milli>(time.time_since_epoch()).count();
}

/// A script's delay, limited to what a clock can add to the time without overflowing.
inline Duration from_milliseconds(double delay) {
  using Fractional = std::chrono::duration<double, std::milli>;
  constexpr Fractional longest = std::chrono::years(50);
  return delay > 0 ? std::chrono::ceil<Duration>(std::min(Fractional(delay), longest)) : Duration();
}

Natives agent_natives();
Natives machine_natives();
Natives vm_natives();
Natives zlib_natives();
Natives crypto_natives();
Natives world_natives();
Natives text_natives();
Natives fetch_natives();
Natives file_natives();
Natives node_natives();
Natives net_natives();
Natives http_natives();
Natives browser_natives();

/// Every native, in the one order that the snapshot and the program agree on.
const std::vector<Native>& all_natives();
/// Their addresses as V8 wants them, ending in zero.
const std::intptr_t* native_addresses();

}  // namespace glassloop
