#include "cli/tracing.hpp"

#include <algorithm>
#include <fstream>

#include "cli/choices.hpp"
#include "cli/simulation.hpp"
#include "cli/terminal.hpp"
#include "trace/narrator.hpp"
#include "trace/recording.hpp"
#include "trace/trace_file.hpp"
#include "world/files.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

// The trace has the script's output.
struct Muted final : Output {
  void write(Stream /*stream*/, std::string_view /*text*/) override {}
};

struct Rehearsal {
  Ending ending;
  Schedule schedule;
  std::uint64_t last_task = 0;
};

Surroundings prepare(Simulation& simulation, Output& output, Limits limits,
                     const TraceSettings& settings) {
  if (settings.prepare) settings.prepare(simulation.world());
  limits.stop_request = simulation.world().bound(settings.bounds);
  return simulation.surroundings(output, limits);
}

// Probes slow a script, so the cost of its heavy work is measured first, in a run without them.
Checked<Rehearsal> rehearse(const Script& script, const Schedule& given, Limits limits,
                            const ScriptOptions& options, const TraceSettings& settings) {
  limits.time = limits.time.transform([](Duration time) { return time * 85 / 100; });
  Muted output;
  Simulation simulation(given,
                        options.schedule ? Simulation::Work::replay : Simulation::Work::measure);
  const Ending ending = run_script(script, prepare(simulation, output, limits, settings));
  if (ending.refusal) return refuse(ending.status, "{}", *ending.refusal);
  if (const auto misfit = simulation.misfit(ending); misfit && !ending.wrong_host)
    return refuse(exit_status::usage, "{}", *misfit);
  return Rehearsal{ending, simulation.schedule(), simulation.world().tasks()};
}

// For running it under schedules near the rehearsal's. A script that hit a limit is too slow for
// it.
std::optional<explore::Subject> subject_for(const Script& script, const Limits& limits,
                                            const Rehearsal& rehearsal,
                                            const TraceSettings& settings) {
  constexpr std::uint64_t spare_tasks = 100'000;
  const Ending::Cause cause = rehearsal.ending.cause;
  if (cause == Ending::Cause::out_of_time || cause == Ending::Cause::out_of_memory)
    return std::nullopt;
  SimulatedWorld::Bounds bounds = settings.bounds;
  bounds.tasks = std::min(bounds.tasks, rehearsal.last_task + spare_tasks);
  return explore::Subject{.script = script,
                          .limits = limits,
                          .lateness = rehearsal.schedule.lateness,
                          .prepare = settings.prepare,
                          .bounds = bounds};
}

// A script that finished gets whatever the probes may need. One that did not needs only to reach
// its endless part, and show a little of it.
Duration time_to_record(const Rehearsal& rehearsal, Duration limit) {
  constexpr int slowdown = 10;
  if (rehearsal.ending.cause != Ending::Cause::out_of_time)
    return (std::min<Duration>(limit, 24h) * slowdown) + 10s;
  Duration heavy_work{};
  for (const auto& [point, charge] : rehearsal.schedule.charges) {
    if (point.task < rehearsal.last_task) heavy_work += charge;
  }
  return (limit * 15 / 100) + std::min<Duration>(heavy_work, limit / 2);
}

}  // namespace

void limit_by_default(ScriptOptions& options) {
  options.timeout = options.timeout.value_or("2s");
  options.max_memory = options.max_memory.value_or("2G");
}

Checked<trace::Trace> trace_script(Script script, Limits limits, const ScriptOptions& options,
                                   const TraceSettings& settings) {
  Checked<Schedule> given = schedule_from(options, script);
  if (!given) return std::unexpected(given.error());
  if (settings.first_frame_at_once) given->departures[{ChoiceKind::frame_phase, 1}] = 1;
  trace::RecordingOptions recording{.statements = true,
                                    .repeats = settings.repeats,
                                    .wanted_output = settings.wanted_output,
                                    .frames = settings.frames};
  Checked<Rehearsal> rehearsal = rehearse(script, *given, limits, options, settings);
  if (rehearsal && rehearsal->ending.wrong_host && !options.host) {
    script.host = Host::browser;
    recording.notes.emplace_back(
        "The script uses a global that only a browser has, so it was run again with --host "
        "browser.");
    rehearsal = rehearse(script, *given, limits, options, settings);
  }
  if (!rehearsal) return std::unexpected(rehearsal.error());

  recording.explain_stop = [&](const Ending& ending) {
    if (ending.cause == Ending::Cause::interrupted) return settings.why_bounded;
    if (ending.cause == Ending::Cause::out_of_time &&
        rehearsal->ending.cause == Ending::Cause::finished) {
      return std::string(
          "The script does end, but recording it took too long, and was stopped here (--timeout "
          "sets the limit).");
    }
    return trace::capitalised(why_stopped(ending, options)) + ".";
  };
  std::optional<ChoiceRecorder> choices;
  if (const auto subject = subject_for(script, limits, *rehearsal, settings)) {
    if (options.schedule && !given->departures.empty())
      recording.notes.append_range(departure_notes(*subject, rehearsal->schedule));
    if (settings.choices) choices.emplace(*subject, rehearsal->schedule);
  }
  limits.time = time_to_record(*rehearsal, limits.time.value_or(2s));
  Muted output;
  Simulation simulation(rehearsal->schedule, Simulation::Work::replay);
  Surroundings surroundings = prepare(simulation, output, limits, settings);
  surroundings.closing_frame = true;
  if (choices) {
    surroundings.chooser = &*choices;
    recording.on_lane = [&](trace::EventLog* log) { choices->use_log(log); };
  }

  trace::Trace result{trace::header_for(script, simulation.world(), recording), {}};
  result.header.schedule = to_text(rehearsal->schedule);
  trace::MemorySink sink(result.events);
  trace::record(script, surroundings, recording, sink);
  trace::sort_events(result);
  return result;
}

bool is_saved_trace(const Script& script) {
  if (script.text) return script.name == "[stdin]" && trace::looks_like_trace(*script.text);
  std::string start(256, '\0');
  std::ifstream(script.name).read(start.data(), std::ssize(start));
  return script.name.ends_with(".json") || trace::looks_like_trace(start);
}

Checked<trace::Trace> read_trace(const Script& script) {
  constexpr std::size_t largest_trace = std::size_t{2} << 30;
  const auto text = script.text ? *script.text : read_whole_file(script.name, largest_trace);
  if (!text)
    return refuse(exit_status::failure, "cannot read {}: {}", script.name, text.error().message());
  auto parsed = trace::parse_trace(*text);
  if (!parsed)
    return refuse(exit_status::failure, "cannot open the trace {}: {}", script.name,
                  parsed.error());
  return std::move(*parsed);
}

Checked<trace::Story> story_of(const trace::Trace& trace, const Script& script) {
  auto story = trace::tell(trace);
  if (story) return std::move(*story);
  return refuse(exit_status::failure, "cannot open the trace {}: {}", script.name, story.error());
}

}  // namespace glassloop
