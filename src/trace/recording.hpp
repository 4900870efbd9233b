#pragma once

#include <functional>
#include <string>

#include "hosts/runtime.hpp"
#include "trace/recorder.hpp"

namespace glassloop::trace {

struct RecordingOptions {
  bool statements = false;
  std::int32_t repeats = 100;
  std::string wanted_output;
  std::int32_t frames = 0;
  /// Said at the top of the trace.
  std::vector<std::string> notes;
  /// Says in a sentence why a run was stopped.
  std::function<std::string(const Ending&)> explain_stop;
  /// Called on each agent's thread, with its log as it starts and with null as it ends.
  std::function<void(EventLog*)> on_lane;
};

/// Runs a script as run_script() does, and sends its trace to `sink`.
Ending record(const Script& script, Surroundings surroundings, const RecordingOptions& options,
              EventSink& sink);

Header header_for(const Script& script, const ScriptWorld& world, const RecordingOptions& options);

class MemorySink final : public EventSink {
 public:
  explicit MemorySink(std::vector<Event>& events) : events_(&events) {}
  void add(Event&& event) override { events_->push_back(std::move(event)); }

 private:
  std::vector<Event>* events_;
};

}  // namespace glassloop::trace
