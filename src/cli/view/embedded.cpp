#include "cli/view/embedded.hpp"

#include "hosts/embed.hpp"

// NOLINTBEGIN(*-avoid-c-arrays)
GLASSLOOP_EMBED(glassloop_page, "viewer/page.html");
GLASSLOOP_EMBED(glassloop_planner, "viewer/planner.js");
GLASSLOOP_EMBED(glassloop_lessons, "viewer/lessons.json");
// NOLINTEND(*-avoid-c-arrays)

namespace glassloop::view {

std::string_view page_text() { return {glassloop_page_begin, glassloop_page_end}; }

std::string_view planner_text() { return {glassloop_planner_begin, glassloop_planner_end}; }

std::string_view lessons_text() { return {glassloop_lessons_begin, glassloop_lessons_end}; }

}  // namespace glassloop::view
