#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/live_trace.hpp"
#include "cli/simulation.hpp"
#include "cli/terminal.hpp"
#include "trace/narrator.hpp"
#include "trace/recording.hpp"
#include "world/files.hpp"
#include "world/real/real_world.hpp"

namespace glassloop {

namespace {

// Says why a script was stopped, and returns the exit status.
int conclude(const Ending& ending, const RunOptions& options) {
  if (ending.refusal) complain(*ending.refusal);
  if (ending.cause == Ending::Cause::finished && !ending.blocked.empty())
    complain("the page has nothing left to do, and ", ending.blocked);
  if (ending.cause == Ending::Cause::finished || ending.cause == Ending::Cause::interrupted)
    return ending.status;
  const std::string place =
      ending.where.empty() ? "" : ". It was at\n" + ending.where.substr(0, ending.where.size() - 1);
  complain(why_stopped(ending, options), place);
  return ending.cause == Ending::Cause::out_of_memory ? exit_status::out_of_memory
                                                      : exit_status::out_of_time;
}

Checked<Ending> run_recorded(const Script& script, Surroundings surroundings,
                             const RunOptions& options) {
  const Interruption interruption;
  surroundings.limits.stop_request = interruption.token();
  const trace::RecordingOptions recording{.explain_stop = [&](const Ending& ending) {
    return trace::capitalised(why_stopped(ending, options)) + ".";
  }};
  LiveTrace live(trace::header_for(script, *surroundings.world, recording));
  if (const auto opened = options.trace ? live.open(*options.trace) : Checked<void>(); !opened) {
    return std::unexpected(opened.error());
  }
  Ending ending = trace::record(script, surroundings, recording, live);
  if (ending.cause == Ending::Cause::interrupted) ending.status = interruption.status();
  if (options.report) live.report();
  return live.close().transform([&] { return ending; });
}

Checked<Ending> run_in(const Script& script, const Surroundings& surroundings,
                       const RunOptions& options) {
  if (options.trace || options.report) return run_recorded(script, surroundings, options);
  return run_script(script, surroundings);
}

Checked<int> simulate(Script script, Output& output, const Limits& limits,
                      const RunOptions& options) {
  const Checked<Schedule> schedule = schedule_from(options, script);
  if (!schedule) return std::unexpected(schedule.error());
  Simulation simulation(*schedule,
                        options.schedule ? Simulation::Work::replay : Simulation::Work::measure);
  const Checked<Ending> ending = run_in(script, simulation.surroundings(output, limits), options);
  if (!ending) return std::unexpected(ending.error());
  const int status = conclude(*ending, options);

  if (options.save_schedule) {
    if (const auto error =
            replace_file(*options.save_schedule, to_text(simulation.schedule()) + "\n")) {
      return refuse(exit_status::failure, "cannot write {}: {}", *options.save_schedule,
                    error.message());
    }
  }
  if (const auto misfit = simulation.misfit(*ending))
    return refuse(exit_status::usage, "{}", *misfit);
  return status;
}

}  // namespace

Checked<int> run_command(RunOptions options) {
  const bool simulated = options.simulate || options.schedule || options.save_schedule;
  if (simulated) {
    options.timeout = options.timeout.value_or("60s");
    options.max_memory = options.max_memory.value_or("2G");
  }
  const Checked<Limits> limits = limits_from(options);
  if (!limits) return std::unexpected(limits.error());
  const Checked<Script> script = script_from(options);
  if (!script) return std::unexpected(script.error());
  const Checked<void> safe =
      check_not_input(options.save_schedule, "--save-schedule", *script).and_then([&] {
        return check_not_input(options.trace, "--trace", *script);
      });
  if (!safe) return std::unexpected(safe.error());

  StandardOutput output;
  if (simulated) return simulate(*script, output, *limits, options);
  RealWorld world;
  return run_in(*script, {.world = &world, .output = &output, .limits = *limits}, options)
      .transform([&](const Ending& ending) { return conclude(ending, options); });
}

}  // namespace glassloop
