// One run of a search, in the process that does it.
#pragma once

#include <functional>
#include <optional>
#include <unordered_set>

#include "explore/outcome.hpp"
#include "explore/pilot.hpp"
#include "explore/witness.hpp"
#include "hosts/runtime.hpp"

namespace glassloop::explore {

/// What all the runs of a search have in common.
struct Subject {
  Script script;
  Limits limits;
  Milliseconds lateness = usual_lateness;
  /// Called with each fresh world, before the script runs in it.
  std::function<void(SimulatedWorld&)> prepare;

  // What the first run has shown.

  /// Heavy work is in other tasks under other schedules, so each run has to measure its own.
  bool measures = true;
  /// The script never ends, and is meant not to.
  bool endless = false;
  /// A run is stopped at these. One that stops in a new way gets the whole of `limits` next.
  SimulatedWorld::Bounds bounds;
  std::optional<Duration> patience;
  /// How many lines of each stream count for a run that does not end.
  std::array<std::size_t, 2> lines{1000, 1000};
};

struct Plan {
  Departures departures;
  /// Makes it a replay, which measures nothing and says what happened.
  std::optional<Charges> charges;
};

struct Trial {
  Outcome outcome;
  std::uint64_t key = 0;
  Course course;
  Charges charges;
  std::uint64_t tasks = 0;
  Duration real_time{};
  std::optional<std::string> refusal;
  bool wrong_host = false;

  // Of a replay.
  std::vector<Pilot::Reason> reasons;
  Steps steps;
};

/// Does the runs of one process, each from fresh state.
class Laboratory {
 public:
  explicit Laboratory(const Subject& subject) : subject_(&subject) {}

  Trial run(const Plan& plan);

 private:
  Trial attempt(const Plan& plan, bool patiently);

  const Subject* subject_;
  std::shared_ptr<Isolate> spare_;
  std::unordered_set<std::uint64_t> never_ending_;
};

}  // namespace glassloop::explore
