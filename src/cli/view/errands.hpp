// What the viewer has a child process do, so that no script can take the server down. Each errand
// reads its request on standard input, and answers on standard output.
#pragma once

#include <string_view>

#include "cli/script_options.hpp"

namespace glassloop::view {

inline constexpr std::string_view errand_option = "--errand";
/// From the `Request` of viewer/model/scenario.ts to a reel.
inline constexpr std::string_view trace_errand = "trace";
/// From the same, with `seconds`, to what `explore --format json` writes.
inline constexpr std::string_view explore_errand = "explore";
/// From a `Start` to a page that needs no server.
inline constexpr std::string_view export_errand = "export";

Checked<int> run_errand(std::string_view errand, TraceOptions options);

}  // namespace glassloop::view
