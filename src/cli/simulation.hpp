#pragma once

#include <optional>
#include <string>

#include "explore/schedule.hpp"
#include "hosts/runtime.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {

/// The world and the chooser for one simulated run.
class Simulation {
 public:
  enum class Work : bool { measure, replay };

  Simulation(const Schedule& schedule, Work work)
      : schedule_(schedule),
        world_(work == Work::replay ? SimulatedWorld(schedule.charges) : SimulatedWorld()),
        chooser_(schedule) {}

  [[nodiscard]] Surroundings surroundings(Output& output, const Limits& limits) {
    return {.world = &world_,
            .output = &output,
            .chooser = schedule_.departures.empty() ? nullptr : &chooser_,
            .limits = limits};
  }

  /// After the run: the schedule that repeats it.
  [[nodiscard]] Schedule schedule() const {
    return {schedule_.seed, schedule_.departures, world_.charges(), schedule_.lateness};
  }

  /// After the run: what is wrong, if it ended without using all of the schedule that it was given.
  [[nodiscard]] std::optional<std::string> misfit(const Ending& ending) const {
    if (ending.cause != Ending::Cause::finished ||
        (!chooser_.misfit() && world_.used_all_charges()))
      return std::nullopt;
    return misfit_in_words(chooser_.misfit().value_or("all of its work entries"));
  }

  [[nodiscard]] SimulatedWorld& world() { return world_; }

 private:
  Schedule schedule_;
  SimulatedWorld world_;
  ReplayChooser chooser_;
};

}  // namespace glassloop
