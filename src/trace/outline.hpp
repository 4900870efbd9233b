#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "trace/story.hpp"

namespace glassloop::trace {

/// A line of the run in words.
struct Row {
  TimePoint time;
  std::string kind;
  std::string what;
  std::string sentence;
};

/// The short telling: the steps that start a job or have an effect, with repetition folded.
std::vector<Row> outline(const Story& story);
/// The rows, or if they are too many to read their start and end, and a row that says so.
std::vector<Row> shortened(std::vector<Row> rows);
/// Every step.
std::vector<Row> every_step(const Story& story);

}  // namespace glassloop::trace
