#pragma once

#include <vector>

#include "trace/story.hpp"

namespace glassloop::trace {

/// The story's jobs must be complete.
std::vector<Step> make_steps(const Story& story);

}  // namespace glassloop::trace
