#include "cli/run_command.hpp"

#include <unistd.h>

#include <filesystem>
#include <format>
#include <ranges>

#include "cli/script_options.hpp"
#include "cli/terminal.hpp"
#include "world/files.hpp"
#include "world/real/real_world.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {

namespace {

std::string list(const std::vector<std::string>& items) {
  return items | std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
}

std::string out_of_time(const RunOptions& options) {
  return std::format("stopped the script after {} of real time (--timeout sets the limit)",
                     options.timeout.value_or(""));
}

// Says why a script was stopped, and returns the exit status.
int conclude(const Ending& ending, const RunOptions& options) {
  std::string place;
  if (!ending.where.empty()) {
    place = ". It was at\n" + ending.where.substr(0, ending.where.size() - 1);
  } else if (!ending.holders.empty()) {
    place = ". It was kept alive by " + list(ending.holders);
  }
  switch (ending.cause) {
    case Ending::Cause::finished: return ending.status;
    case Ending::Cause::out_of_time:
      complain(out_of_time(options), place);
      return exit_status::out_of_time;
    case Ending::Cause::stranded:
      complain("stopped the script, which would never end", place);
      return exit_status::out_of_time;
    case Ending::Cause::out_of_memory:
      complain(std::format(
                   "stopped the script for using over {} of memory (--max-memory sets the limit)",
                   options.max_memory.value_or("the engine's default amount")),
               place);
      return exit_status::out_of_memory;
  }
  std::unreachable();
}

Checked<int> simulate(Script script, Surroundings surroundings, const RunOptions& options) {
  Checked<Schedule> schedule = options.schedule ? schedule_from(*options.schedule) : Schedule();
  if (!schedule) return std::unexpected(schedule.error());
  if (std::error_code ignored;
      options.save_schedule &&
      std::filesystem::equivalent(*options.save_schedule, script.name, ignored)) {
    return std::unexpected(
        Refusal{"--save-schedule would overwrite the script", exit_status::usage});
  }
  script.seed = schedule->seed = script.seed.value_or(schedule->seed);

  SimulatedWorld world = options.schedule ? SimulatedWorld(schedule->charges) : SimulatedWorld();
  ReplayChooser chooser(*schedule);
  surroundings.world = &world;
  surroundings.chooser = schedule->departures.empty() ? nullptr : &chooser;
  const Ending ending = run_script(script, surroundings);
  const int status = conclude(ending, options);

  schedule->charges = world.charges();
  if (options.save_schedule) {
    if (const auto error = replace_file(*options.save_schedule, to_text(*schedule) + "\n")) {
      return std::unexpected(
          Refusal{std::format("cannot write {}: {}", *options.save_schedule, error.message()),
                  exit_status::failure});
    }
  }
  if (ending.cause == Ending::Cause::finished && (chooser.misfit() || !world.used_all_charges())) {
    return std::unexpected(
        Refusal{std::format("the schedule does not fit this script: the run never reached {}",
                            chooser.misfit().value_or("all of its work entries")),
                exit_status::usage});
  }
  return status;
}

Checked<int> run(RunOptions options) {
  const bool simulated = options.simulate || options.schedule || options.save_schedule;
  if (simulated) {
    options.timeout = options.timeout.value_or("60s");
    options.max_memory = options.max_memory.value_or("2G");
  }
  Checked<Limits> limits = limits_from(options);
  if (!limits) return std::unexpected(limits.error());
  const Checked<Script> script = script_from(options);
  if (!script) return std::unexpected(script.error());

  limits->when_stuck = [&] {
    ::alarm(1);  // in case standard error is the pipe that is full
    complain(out_of_time(options), ". It was inside a call that cannot be interrupted");
    ::_exit(exit_status::out_of_time);
  };
  StandardOutput output;
  RealWorld real;
  const Surroundings surroundings{.world = &real, .output = &output, .limits = *limits};
  if (simulated) return simulate(*script, surroundings, options);
  return conclude(run_script(*script, surroundings), options);
}

}  // namespace

int run_command(const RunOptions& options) {
  handle_fatal_errors();
  const Checked<int> status = run(options);
  if (status) return *status;
  complain(status.error().message);
  return status.error().status;
}

}  // namespace glassloop
