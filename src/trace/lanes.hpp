#pragma once

#include "trace/story.hpp"

namespace glassloop::trace {

/// "the main thread", "the page" or "worker 2".
std::string agent_in_words(const Story& story, std::uint32_t agent);

/// Each lane has been told alone. This links each message to its sender, and gives the main lane
/// the console of them all.
void join_lanes(Story& main);

}  // namespace glassloop::trace
