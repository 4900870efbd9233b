#pragma once

#include "cli/options.hpp"
#include "cli/script_options.hpp"

namespace glassloop {

/// Each returns the exit status.
Checked<int> run_command(RunOptions options);
Checked<int> explain_command(ExplainOptions options);
Checked<int> explore_command(const ExploreOptions& options);
Checked<int> view_command(ViewOptions options);

}  // namespace glassloop
