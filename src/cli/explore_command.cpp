#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <charconv>
#include <csignal>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/explore_report.hpp"
#include "cli/quantities.hpp"
#include "cli/terminal.hpp"
#include "cli/tracing.hpp"
#include "explore/search.hpp"
#include "trace/words.hpp"
#include "world/files.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

constexpr Duration usual_budget = 10s;

// Interruption would do, but for its thread: a search forks.
std::atomic<bool>& interrupted() {
  static std::atomic<bool> flag = false;
  return flag;
}

void catch_interruptions() {
  interrupted() = false;
  for (const int number : {SIGINT, SIGTERM})
    std::ignore = std::signal(number, [](int) { interrupted() = true; });
}

std::size_t cores() {
  cpu_set_t allowed{};
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  return static_cast<std::size_t>(std::max(CPU_COUNT(&allowed), 1));
}

std::optional<explore::Shard> parse_shard(std::string_view text) {
  explore::Shard shard;
  const char* end = std::to_address(text.end());
  const auto first = std::from_chars(std::to_address(text.begin()), end, shard.number);
  if (first.ec != std::errc() || first.ptr == end || *first.ptr != '/') return std::nullopt;
  const auto second = std::from_chars(first.ptr + 1, end, shard.count);
  if (second.ec != std::errc() || second.ptr != end) return std::nullopt;
  return shard.number >= 1 && shard.number <= shard.count ? std::optional(shard) : std::nullopt;
}

// A bare number is milliseconds, as it is in a schedule.
std::optional<Milliseconds> parse_lateness(const std::string& text) {
  if (text == "0" || text == "0ms" || text == "0s") return 0ms;
  const auto time = parse_duration(text).or_else([&] { return parse_duration(text + "ms"); });
  if (!time || *time > 24h || *time % 1ms != 0ms) return std::nullopt;
  return std::chrono::floor<Milliseconds>(*time);
}

Checked<explore::Settings> settings_from(const ExploreOptions& options, Script& script) {
  explore::Settings settings{.runs = options.runs,
                             .jobs = options.jobs.value_or(cores()),
                             .expect_one = options.expect_one,
                             .may_change_host = !options.host};
  if (options.time || !options.runs)
    settings.time = options.time ? parse_duration(*options.time) : usual_budget;
  if (options.time && !settings.time)
    return refuse(exit_status::usage, "--time takes a time such as 500ms, 30s or 2m, not {:?}",
                  *options.time);
  const auto lateness = options.lateness ? parse_lateness(*options.lateness) : usual_lateness;
  if (!lateness) {
    return refuse(
        exit_status::usage,
        "--lateness takes whole milliseconds up to a day, such as 0, 50ms or 2s, not {:?}",
        options.lateness.value_or(""));
  }
  settings.lateness = *lateness;
  const auto shard = parse_shard(options.shard);
  if (!shard)
    return refuse(exit_status::usage, "--shard takes K/N, with K from 1 to N, not {:?}",
                  options.shard);
  settings.shard = *shard;

  const Checked<Schedule> schedule = schedule_from(options, script);
  if (!schedule) return std::unexpected(schedule.error());
  if (options.schedule) settings.schedule = *schedule;
  return settings;
}

std::vector<std::string> replay_arguments(const ExploreOptions& options, bool changed_host) {
  std::vector<std::string> words = options.node_options;
  const auto add = [&](const char* name, const std::optional<std::string>& value) {
    if (value) words.insert(words.end(), {name, *value});
  };
  add("--host", changed_host ? "browser" : options.host);
  for (const std::string& click : options.clicks) add("--click", click);
  if (options.no_isolation) words.emplace_back("--no-isolation");
  add("--timeout", options.timeout);
  add("--max-memory", options.max_memory);
  add("-e", options.code);
  words.append_range(options.rest);
  return words;
}

/// One line on a terminal, written over as the search goes.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_ > 0s) std::ignore = write_all(STDERR_FILENO, "\r\x1b[K");
  }

  void show(const explore::Progress& progress) {
    if (columns_ == 0 || progress.time < shown_ + 100ms) return;
    shown_ = progress.time;
    const std::string line =
        std::format("{} s: {}, {}, {} failing. {}", progress.time / 1s,
                    trace::counted(static_cast<std::int64_t>(progress.runs), "run"),
                    trace::counted(static_cast<std::int64_t>(progress.outcomes), "outcome"),
                    progress.failures, progress.finishing ? "Replaying them" : "Ctrl-C shows them");
    std::ignore = write_all(STDERR_FILENO, "\r" + line.substr(0, columns_ - 1) + "\x1b[K");
  }

 private:
  std::size_t columns_ =
      static_cast<std::size_t>(StandardOutput().terminal(Output::Stream::error).columns);
  Duration shown_{};
};

Checked<ExploreReport> search_script(const ExploreOptions& given) {
  ExploreOptions options = given;
  limit_by_default(options);
  const Checked<Limits> limits = limits_from(options);
  if (!limits) return std::unexpected(limits.error());
  Checked<Script> script = script_from(options);
  if (!script) return std::unexpected(script.error());
  if (const auto safe = check_not_input(options.output, "--output", *script); !safe)
    return std::unexpected(safe.error());
  Checked<explore::Settings> settings = settings_from(options, *script);
  if (!settings) return std::unexpected(settings.error());

  catch_interruptions();
  ProgressLine line;
  settings->goes_on = [&](const explore::Progress& progress) {
    line.show(progress);
    return !interrupted();
  };
  auto found = explore::search(*script, *limits, *settings);
  if (!found) {
    return refuse(found.error().is_misuse ? exit_status::usage : exit_status::failure, "{}",
                  found.error().message);
  }
  std::vector<std::string> arguments = replay_arguments(given, found->changed_host);
  return ExploreReport{std::move(*found), std::move(arguments)};
}

Checked<ExploreReport> merge_files(const std::vector<std::string>& files) {
  constexpr std::size_t largest_report = std::size_t{1} << 30;
  if (files.empty())
    return refuse(exit_status::usage, "--merge needs the JSON files of the shards");
  std::vector<explore::Exploration> parts;
  std::vector<std::string> arguments;
  for (const std::string& file : files) {
    const auto text = read_whole_file(file, largest_report);
    auto part = text ? parse_exploration(*text) : std::unexpected(text.error().message());
    if (!part) return refuse(exit_status::usage, "cannot merge {}: {}", file, part.error());
    if (!parts.empty() && part->arguments != arguments) {
      return refuse(exit_status::usage,
                    "cannot merge {}: it is of another script or other options than {}", file,
                    files.front());
    }
    arguments = std::move(part->arguments);
    parts.push_back(std::move(part->exploration));
  }
  auto whole = explore::merge(parts);
  if (!whole) return refuse(exit_status::usage, "cannot merge the files: {}", whole.error());
  return ExploreReport{std::move(*whole), std::move(arguments)};
}

// A checkout's launcher starts the program by its whole path, which is seldom the shortest.
std::string program_name() {
  std::error_code ignored;
  const std::string given = program_invocation_name;
  const bool in_checkout =
      std::filesystem::equivalent(given, "build/release/bin/glassloop", ignored);
  return in_checkout && std::filesystem::exists("glassloop", ignored) ? "./glassloop" : given;
}

}  // namespace

Checked<int> explore_command(const ExploreOptions& options) {
  const Checked<ExploreReport> report =
      options.merge ? merge_files(options.rest) : search_script(options);
  if (!report) return std::unexpected(report.error());
  const trace::TextStyle style =
      options.output ? trace::TextStyle() : text_style(Output::Stream::out);
  const std::string text = options.format == "json"
                               ? exploration_as_json(*report)
                               : exploration_as_text(*report, program_name(), style);
  if (!options.output) {
    StandardOutput().write(Output::Stream::out, text);
  } else if (const auto error = replace_file(*options.output, text)) {
    return refuse(exit_status::failure, "cannot write {}: {}", *options.output, error.message());
  }
  return report->exploration.first_failure_run() ? exit_status::failure : 0;
}

}  // namespace glassloop
