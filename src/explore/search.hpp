#pragma once

#include <expected>
#include <functional>

#include "explore/exploration.hpp"
#include "explore/trial.hpp"

namespace glassloop::explore {

struct Progress {
  std::uint64_t runs = 0;
  std::size_t outcomes = 0;
  std::size_t failures = 0;
  Duration time{};
  /// The search is over, and its outcomes are being shrunk and replayed.
  bool finishing = false;
};

struct Settings {
  /// The search stops at whichever comes first. With neither, it stops only if it is exhaustive.
  std::optional<std::uint64_t> runs;
  std::optional<Duration> time;
  std::size_t jobs = 1;
  Shard shard;
  Milliseconds lateness = usual_lateness;
  bool expect_one = false;
  /// Runs only this.
  std::optional<Schedule> schedule;
  /// Starts again as a browser if the script fails on a browser's global.
  bool may_change_host = true;

  /// Called with each fresh world, in the process that will run the script in it.
  std::function<void(SimulatedWorld&)> prepare;
  /// Called at least twenty times a second. Once it returns false the search winds up.
  std::function<bool(const Progress&)> goes_on;
};

struct Failure {
  std::string message;
  bool is_misuse = false;
};

/// Runs a script under many schedules, in child processes. The calling process must have no other
/// thread, and must not have run a script itself. `limits` are for each run, and include a time.
std::expected<Exploration, Failure> search(const Script& script, const Limits& limits,
                                           const Settings& settings);

}  // namespace glassloop::explore
