#pragma once

#include <optional>
#include <string>
#include <vector>

namespace glassloop {

/// The command line of `glassloop run`, as typed.
struct RunOptions {
  std::optional<std::string> code;
  /// FILE, unless there is `code`, and then the script's own arguments.
  std::vector<std::string> rest;
  std::optional<std::string> host;
  bool simulate = false;
  std::optional<std::string> schedule;
  std::optional<std::string> save_schedule;
  std::optional<std::string> seed;
  std::optional<std::string> timeout;
  std::optional<std::string> max_memory;
};

/// Returns the exit status.
int run_command(const RunOptions& options);

}  // namespace glassloop
