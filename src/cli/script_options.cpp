#include "cli/script_options.hpp"

#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <format>

#include "cli/quantities.hpp"
#include "cli/terminal.hpp"
#include "world/files.hpp"

namespace glassloop {

namespace {

namespace fs = std::filesystem;

template <typename... Arguments>
std::unexpected<Refusal> refuse(int status, std::format_string<Arguments...> format,
                                Arguments&&... arguments) {
  return std::unexpected(
      Refusal{std::format(format, std::forward<Arguments>(arguments)...), status});
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char* const* entry = environ; entry && *entry; ++entry) entries.emplace_back(*entry);
  return entries;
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

Checked<Script> script_from(const RunOptions& options) {
  std::error_code error;
  Script script;
  script.directory = fs::current_path(error);
  if (error)
    return refuse(exit_status::failure, "cannot find the current folder: {}", error.message());
  script.program_path = fs::read_symlink("/proc/self/exe", error);
  script.environment = environment();
  script.arguments = options.rest;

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

  if (script.name.ends_with(".html") || script.name.ends_with(".htm")) {
    return refuse(exit_status::failure,
                  "HTML pages are not supported. Run the page's script with --host browser");
  }
  script.host = options.host == "browser" ? Host::browser : Host::node;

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

Checked<Limits> limits_from(const RunOptions& options) {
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
  return limits;
}

Checked<Schedule> schedule_from(const std::string& text_or_file) {
  const auto file = read_whole_file(text_or_file);
  auto schedule = parse_schedule(file.value_or(text_or_file));
  if (schedule) return *schedule;
  if (!file && !text_or_file.contains(',')) {
    return refuse(exit_status::usage, "cannot read the schedule {}: {}", text_or_file,
                  file.error().message());
  }
  return refuse(exit_status::usage, "cannot use the schedule: {}", schedule.error());
}

}  // namespace glassloop
