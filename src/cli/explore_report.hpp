// An exploration for people, and for programs.
#pragma once

#include <expected>
#include <string>
#include <vector>

#include "explore/exploration.hpp"
#include "trace/reports.hpp"

namespace glassloop {

struct ExploreReport {
  explore::Exploration exploration;
  /// What follows `--schedule S` in a command that replays an outcome.
  std::vector<std::string> arguments;
};

/// `program` is how the commands in it name this program.
std::string exploration_as_text(const ExploreReport& report, std::string_view program,
                                const trace::TextStyle& style);
/// What was found: "3 outcomes in 120 runs, and 1 fails."
std::string verdict_of(const explore::Exploration& it);
/// How far the search went, and within what bounds.
std::string extent_of(const explore::Exploration& it);

/// docs/explore.md has the fields.
std::string exploration_as_json(const ExploreReport& report);
/// The error says what is wrong with the text.
std::expected<ExploreReport, std::string> parse_exploration(std::string_view json);

}  // namespace glassloop
