#include "cli/view/errands.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/explore_report.hpp"
#include "cli/terminal.hpp"
#include "cli/tracing.hpp"
#include "cli/view/export.hpp"
#include "explore/search.hpp"
#include "trace/words.hpp"
#include "world/files.hpp"

namespace glassloop::view {

using namespace std::chrono_literals;

namespace {

using Json = nlohmann::json;
using Files = std::map<std::string, std::string>;

// The script's own limit leaves out the trace, and what V8 takes inside one built-in call.
void cap_memory(const Limits& limits) {
  const rlim_t bytes = limits.memory.value_or(0) + (rlim_t{4} << 30U);
  const rlimit cap{bytes, bytes};
  ::setrlimit(RLIMIT_DATA, &cap);
}

/// The command line's script, with the page's file, host and clicks.
Checked<Script> script_for(const Json& request, const Files& files, TraceOptions& options) {
  const std::filesystem::path folder = folder_of(options);
  const std::string entry = request.at("entry");
  const bool is_lesson = request.value("lesson", false);
  // FILE must not be read again: it may be a pipe.
  if (!options.code && !options.rest.empty()) options.rest.erase(options.rest.begin());
  options.code = "";
  Checked<Script> script = script_from(options);
  if (!script) return script;

  const bool has_file = entry != "[eval]" && entry != "[stdin]";
  script->name = has_file ? (folder / entry).string() : entry;
  script->text = has_file ? std::nullopt : std::optional(files.at(entry));
  if (is_lesson) script->directory = folder;
  if (request.contains("host")) options.host = request.at("host");
  if (options.host) script->host = options.host == "browser" ? Host::browser : Host::node;
  for (const Json& click : request.value("clicks", Json::array())) {
    script->clicks.push_back({click.at("selector"),
                              Milliseconds(click.at("at").get<std::uint32_t>()),
                              click.value("fromStart", false)});
  }
  script->staged = request.value("staged", false);
  script->animated = request.value("animated", false);
  script->paced = request.value("paced", false);

  // A schedule fits only the script that it was made for, but its seed fits any.
  if (const auto given = schedule_from(options, *script); !given)
    return std::unexpected(given.error());
  options.schedule.reset();
  if (request.contains("schedule")) options.schedule = request.at("schedule");
  return script;
}

TraceSettings settings_for(const Json& request, const TraceOptions& options) {
  TraceSettings settings{
      .repeats = request.value("repeats", options.repeats),
      .frames = static_cast<std::int32_t>(trace::frames_in(longest_animation)) + 1,
      .first_frame_at_once = request.value("firstFrameAtOnce", false),
      .choices = request.value("choices", false)};
  if (request.contains("until")) {
    settings.bounds.time = TimePoint(Milliseconds(request.at("until").get<std::int64_t>()));
    settings.why_bounded = "It would go on like this for ever, so the run is stopped here.";
  } else if (request.contains("tasks")) {
    settings.bounds.tasks = request.at("tasks");
    settings.why_bounded =
        std::format("The script has not ended after {}, and may never. The run is stopped here.",
                    trace::counted(request.at("tasks"), "task"));
  }
  return settings;
}

Checked<std::string> outcomes_of(const Script& script, const Limits& limits, const Json& request,
                                 const std::function<void(SimulatedWorld&)>& prepare) {
  constexpr int longest_search = 20;
  auto found = explore::search(
      script, limits,
      {.time = std::chrono::seconds(std::min(request.value("seconds", 1), longest_search)),
       .jobs = std::max(std::thread::hardware_concurrency(), 1U),
       .may_change_host = false,
       .prepare = prepare});
  if (!found) return refuse(exit_status::failure, "{}", found.error().message);
  return exploration_as_json({std::move(*found)});
}

/// Gives a reel, or for a search its outcomes.
Checked<void> run_request(std::string_view errand, const Json& request, TraceOptions& options,
                          const Limits& limits, const trace::Writer& write) {
  const std::filesystem::path folder = folder_of(options);
  const Files files = request.at("files");
  const Checked<Script> script = script_for(request, files, options);
  if (!script) return std::unexpected(script.error());
  TraceSettings settings = settings_for(request, options);
  settings.prepare = [&](SimulatedWorld& world) {
    for (const auto& [name, text] : files) world.supply_file(folder / name, text);
  };
  cap_memory(limits);
  if (errand == explore_errand)
    return outcomes_of(*script, limits, request, settings.prepare).transform(write);

  const Checked<trace::Trace> traced = trace_script(*script, limits, options, settings);
  if (!traced) return std::unexpected(traced.error());
  return story_of(*traced, *script).transform([&](const trace::Story& story) {
    trace::write_reel(story, folder.string(), write);
  });
}

}  // namespace

Checked<int> run_errand(std::string_view errand, TraceOptions options) {
  limit_by_default(options);
  const Checked<Limits> limits = limits_from(options);
  if (!limits) return std::unexpected(limits.error());
  const std::string request = read_all(STDIN_FILENO).value_or("");
  std::string answer;
  const trace::Writer write = [&](std::string_view text) { answer += text; };
  try {
    const Json parsed = Json::parse(request);
    const Checked<void> done = errand == export_errand
                                   ? write_export({request}, options, write)
                                   : run_request(errand, parsed, options, *limits, write);
    if (!done) return std::unexpected(done.error());
  } catch (const std::bad_alloc&) {
    return refuse(exit_status::out_of_memory, "the trace takes too much memory");
  } catch (const std::exception& error) {
    return refuse(exit_status::usage, "the request is malformed: {}", error.what());
  }
  StandardOutput().write(Output::Stream::out, answer);
  return 0;
}

}  // namespace glassloop::view
