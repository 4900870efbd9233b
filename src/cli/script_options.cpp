#include "cli/script_options.hpp"

#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <ranges>

#include "cli/quantities.hpp"
#include "cli/terminal.hpp"
#include "world/files.hpp"
#include "world/simulated/recorded_input.hpp"

namespace glassloop {

namespace {

namespace fs = std::filesystem;

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char* const* entry = environ; entry && *entry; ++entry) entries.emplace_back(*entry);
  return entries;
}

// A selector may itself contain an "@".
std::optional<Click> parse_click(std::string_view text) {
  const std::size_t mark = text.rfind('@');
  if (mark == std::string_view::npos || mark == 0) return std::nullopt;
  std::uint32_t time = 0;
  const char* end = std::to_address(text.end());
  const auto result = std::from_chars(&text[mark] + 1, end, time);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return Click{std::string(text.substr(0, mark)), Milliseconds(time)};
}

// Fills in the name, and the text if it cannot be read again from a file of that name.
Checked<void> find_entry(Script& script, const std::string& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  script.name = (script.directory / fs::path(file)).lexically_normal();
  if (file != "-" &&
      (!fs::exists(status) || fs::is_regular_file(status) || fs::is_directory(status))) {
    return {};
  }
  auto text = file == "-" ? read_all(STDIN_FILENO) : read_whole_file(file);
  if (!text)
    return refuse(exit_status::failure, "cannot read {}: {}", file, text.error().message());
  script.name = "[stdin]";
  script.text = std::move(*text);
  return {};
}

}  // namespace

Checked<Script> script_from(const ScriptOptions& options) {
  std::error_code error;
  Script script;
  script.directory = fs::current_path(error);
  if (error)
    return refuse(exit_status::failure, "cannot find the current folder: {}", error.message());
  script.program_path = fs::read_symlink("/proc/self/exe", error);
  script.environment = environment();
  script.arguments = options.rest;
  script.input = std::make_shared<RecordedInput>(STDIN_FILENO);
  script.node_options = options.node_options;

  if (options.code) {
    script.name = "[eval]";
    script.text = options.code;
  } else if (options.rest.empty()) {
    return refuse(exit_status::usage, "no script was given. Name a FILE, or use -e CODE");
  } else if (const auto found = find_entry(script, options.rest.front()); !found) {
    return std::unexpected(found.error());
  } else {
    script.arguments.erase(script.arguments.begin());
  }

  const bool needs_browser =
      is_page(script.name) || !options.clicks.empty() || options.no_isolation;
  if (needs_browser && options.host == "node") {
    return refuse(exit_status::usage,
                  "pages, --click and --no-isolation need the browser host, not --host node");
  }
  script.host = needs_browser || options.host == "browser" ? Host::browser : Host::node;
  script.isolated = !options.no_isolation;
  for (const std::string& text : options.clicks) {
    const std::optional<Click> click = parse_click(text);
    if (!click)
      return refuse(exit_status::usage, "--click takes SELECTOR@MS, such as '#save@100', not {:?}",
                    text);
    script.clicks.push_back(*click);
  }

  if (options.seed) {
    const char* end = std::to_address(options.seed->end());
    const auto result = std::from_chars(options.seed->data(), end, script.seed.emplace());
    if (result.ec != std::errc() || result.ptr != end) {
      return refuse(exit_status::usage, "--seed takes a whole number from 0 to 2^64 - 1, not {:?}",
                    *options.seed);
    }
  }
  return script;
}

Checked<Limits> limits_from(const ScriptOptions& options) {
  constexpr std::size_t least_memory = std::size_t{8} << 20;
  Limits limits;
  if (options.timeout) {
    limits.time = parse_duration(*options.timeout);
    if (!limits.time) {
      return refuse(exit_status::usage, "--timeout takes a time such as 500ms, 10s or 2m, not {:?}",
                    *options.timeout);
    }
  }
  if (options.max_memory) {
    limits.memory = parse_size(*options.max_memory);
    if (limits.memory < least_memory) {
      return refuse(exit_status::usage,
                    "--max-memory takes a size of at least 8M, such as 512M or 2G, not {:?}",
                    *options.max_memory);
    }
  }
  limits.when_stuck = [message = why_stopped({.cause = Ending::Cause::out_of_time}, options)] {
    ::alarm(1);  // in case standard error is the pipe that is full
    complain(message, ". It was inside a call that cannot be interrupted");
    ::_exit(exit_status::out_of_time);
  };
  return limits;
}

Checked<Schedule> schedule_from(const ScriptOptions& options, Script& script) {
  if (!options.schedule) return Schedule{.seed = script.seed.emplace(script.seed.value_or(0))};
  const std::string& given = *options.schedule;
  const auto file = read_whole_file(given);
  auto schedule = parse_schedule(file.value_or(given));
  if (schedule) {
    script.seed = schedule->seed;
    return *schedule;
  }
  if (!file && !given.contains(',')) {
    return refuse(exit_status::usage, "cannot read the schedule {}: {}", given,
                  file.error().message());
  }
  return refuse(exit_status::usage, "cannot use the schedule: {}", schedule.error());
}

Checked<void> check_not_input(const std::optional<std::string>& path, std::string_view option,
                              const Script& script) {
  std::error_code ignored;
  if (!path || !fs::equivalent(*path, script.name, ignored)) return {};
  return refuse(exit_status::usage, "{} would overwrite the script", option);
}

std::string why_stopped(const Ending& ending, const ScriptOptions& options) {
  std::string text = "stopped the script, which would never end";
  if (ending.cause == Ending::Cause::interrupted) {
    text = "stopped the script on a signal";
  } else if (ending.cause == Ending::Cause::out_of_time) {
    text = std::format("stopped the script after {} of real time (--timeout sets the limit)",
                       options.timeout.value_or(""));
  } else if (ending.cause == Ending::Cause::out_of_memory) {
    text =
        std::format("stopped the script for using over {} of memory (--max-memory sets the limit)",
                    options.max_memory.value_or("the engine's default amount"));
  }
  if (!ending.blocked.empty()) return text + ". It is a deadlock: " + ending.blocked;
  if (!ending.where.empty() || ending.holders.empty()) return text;
  return text + ". It was kept alive by " +
         (ending.holders | std::views::join_with(std::string_view(", ")) |
          std::ranges::to<std::string>());
}

}  // namespace glassloop
