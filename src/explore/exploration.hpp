#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "explore/outcome.hpp"
#include "explore/planner.hpp"
#include "explore/schedule.hpp"

namespace glassloop::explore {

struct Found {
  Outcome outcome;
  std::uint64_t count = 0;
  std::uint64_t first_run = 0;  ///< From 1.
  /// The shortest that is known to give it.
  Schedule schedule;
  /// That schedule's departures in words, in the order of the run.
  std::vector<std::string> departures;
  /// Whether the script's usual order gives it.
  bool usual = false;
};

/// What a search has found, and how far it went.
struct Exploration {
  enum class Stop : std::uint8_t { finished, runs, time, interrupted, one_schedule };
  static constexpr std::array<std::string_view, 5> stop_names{"finished", "runs", "time",
                                                              "interrupted", "one-schedule"};

  /// Failures first, and then those with the fewest departures.
  std::vector<Found> outcomes;
  /// Runs whose outcomes there was no room or no time to list.
  std::uint64_t unlisted_runs = 0;
  /// Outcomes that their schedules did not give again, which are left out.
  std::uint64_t unrepeatable = 0;

  std::uint64_t runs = 0;
  std::uint64_t random_runs = 0;
  bool exhaustive = false;
  /// Unless it is exhaustive: every schedule with up to this many departures has been run.
  std::uint64_t depth = 0;
  Stop stop = Stop::finished;
  /// For a script that never ends: how many tasks each run was given.
  std::optional<std::uint64_t> tasks;

  bool browser = false;
  /// It failed on a browser's global, and was searched as a browser instead.
  bool changed_host = false;
  std::uint64_t seed = 0;
  Milliseconds lateness = usual_lateness;
  bool expect_one = false;
  /// The parts that this is made of, and how many there are in all.
  std::vector<std::uint32_t> shards{1};
  std::uint32_t shard_count = 1;

  [[nodiscard]] std::optional<std::uint64_t> first_failure_run() const;
};

/// Fails the outcomes that are wrong only beside the others, and puts them all in order.
void judge(Exploration& exploration);

/// Joins the shards of one search. The error says why they are not that.
std::expected<Exploration, std::string> merge(const std::vector<Exploration>& parts);

}  // namespace glassloop::explore
