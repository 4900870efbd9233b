// From the options that every command shares to the things that a run needs.
#pragma once

#include <expected>
#include <string>

#include "cli/run_command.hpp"
#include "explore/schedule.hpp"
#include "hosts/runtime.hpp"

namespace glassloop {

/// Why a command cannot start.
struct Refusal {
  std::string message;
  int status;
};

template <typename T>
using Checked = std::expected<T, Refusal>;

Checked<Script> script_from(const RunOptions& options);
Checked<Limits> limits_from(const RunOptions& options);
Checked<Schedule> schedule_from(const std::string& text_or_file);

}  // namespace glassloop
