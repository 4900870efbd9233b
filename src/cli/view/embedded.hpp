// What tools/bundle-viewer.mts makes, built into the program.
#pragma once

#include <string_view>

namespace glassloop::view {

/// The page, up to where its data goes.
std::string_view page_text();
/// A script that works out which runs an export must hold.
std::string_view planner_text();
/// The files of examples/, as a JSON object.
std::string_view lessons_text();

}  // namespace glassloop::view
