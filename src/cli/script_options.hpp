// From the options that every command shares to the things that a run needs.
#pragma once

#include <expected>
#include <format>
#include <optional>
#include <string>

#include "cli/options.hpp"
#include "explore/schedule.hpp"
#include "hosts/runtime.hpp"

namespace glassloop {

/// Why a command cannot go on.
struct Refusal {
  std::string message;
  int status;
};

template <typename T>
using Checked = std::expected<T, Refusal>;

template <typename... Arguments>
std::unexpected<Refusal> refuse(int status, std::format_string<Arguments...> format,
                                Arguments&&... arguments) {
  return std::unexpected(
      Refusal{std::format(format, std::forward<Arguments>(arguments)...), status});
}

Checked<Script> script_from(const ScriptOptions& options);
/// A script that is out of time and cannot be stopped ends the process.
Checked<Limits> limits_from(const ScriptOptions& options);
/// The one that was given, or else an empty one. Gives the script its seed.
Checked<Schedule> schedule_from(const ScriptOptions& options, Script& script);
/// Refuses a file to be written that is the script.
Checked<void> check_not_input(const std::optional<std::string>& path, std::string_view option,
                              const Script& script);

/// Why a script was stopped, starting in lower case: "stopped the script after 2s …".
std::string why_stopped(const Ending& ending, const ScriptOptions& options);

}  // namespace glassloop
