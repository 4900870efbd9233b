#pragma once

#include <v8.h>

#include <cstdint>
#include <string>
#include <unordered_map>

#include "engine/realm.hpp"
#include "trace/event_log.hpp"

namespace glassloop::trace {

/// Reads V8's stack as places. A run of frames in one package, or in the host, is one frame.
class Stacks {
 public:
  Stacks(Realm& realm, EventLog& log) : realm_(&realm), log_(&log) {}

  /// The innermost place in the user's own code, or 0.
  PlaceId top();
  /// The file and line of top(). It defines nothing, since a sample comes at a chance moment.
  Line sample();
  /// Whether no host or package code lay above the last top().
  [[nodiscard]] bool last_was_direct() const { return direct_; }

  /// The stack below the user's innermost frame.
  StackId callers();

  FileId file(const std::string& name);

 private:
  struct Frame {
    PlaceId place = 0;  // 0 for code that has no file
    bool users = false;
  };

  Frame resolve(v8::Local<v8::StackFrame> frame);

  Realm* realm_;
  EventLog* log_;
  bool direct_ = false;
  std::unordered_map<std::uint64_t, Frame> frames_;  // by script and offset
};

}  // namespace glassloop::trace
