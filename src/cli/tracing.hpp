// From a command's FILE to a trace: by running a script, or by opening one that was saved.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "cli/script_options.hpp"
#include "trace/story.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {

struct TraceSettings {
  std::int32_t repeats = 100;
  std::int32_t frames = 0;
  std::string wanted_output;
  /// The script starts just before a frame is due.
  bool first_frame_at_once = false;
  /// Adds a `choice` event wherever another option would change the run.
  bool choices = false;
  SimulatedWorld::Bounds bounds;
  /// The last step's words, if the run passes them.
  std::string why_bounded;
  /// Called with each fresh world, before the script runs in it.
  std::function<void(SimulatedWorld&)> prepare;
};

/// Gives the options the limits of time and memory that a traced script has unless it is told
/// others.
void limit_by_default(ScriptOptions& options);

Checked<trace::Trace> trace_script(Script script, Limits limits, const ScriptOptions& options,
                                   const TraceSettings& settings);

bool is_saved_trace(const Script& script);
Checked<trace::Trace> read_trace(const Script& script);
Checked<trace::Story> story_of(const trace::Trace& trace, const Script& script);

}  // namespace glassloop
