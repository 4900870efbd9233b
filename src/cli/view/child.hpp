#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cli/script_options.hpp"

namespace glassloop::view {

/// Starts this program again with the same command line, for one of the errands of errands.hpp,
/// and gives what it printed. It is killed if it takes too long, or once `abandoned` says so.
Checked<std::string> ask_child(const TraceOptions& options, std::string_view errand,
                               std::string_view request,
                               const std::function<bool()>& abandoned = {});

}  // namespace glassloop::view
