#pragma once

#include "engine/values.hpp"
#include "glassloop/time.hpp"

namespace glassloop {

class Realm;

/// Looks inside a realm for what a loop's Observer cannot hear: microtasks, statements and stacks.
class Watcher {
 public:
  Watcher() = default;
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  virtual ~Watcher() = default;

  /// Called before any script runs. Returns the `Watch` of hosts/native.ts.
  virtual Value attach(Realm& realm) = 0;
  /// No agent can go on, for this reason. detach() follows.
  virtual void deadlocked(const std::string& who_waits) = 0;
  /// The run is over. `emptied` is whether the loop ran out of work. Let go of V8's objects now.
  virtual void detach(bool emptied) = 0;

  /// Whether the user's files are to be compiled with probes.
  [[nodiscard]] virtual bool probes() const = 0;
  /// V8 would not compile the probed text of this file, which runs without.
  virtual void probes_refused(const std::string& file) = 0;
  /// The script was stopped during a microtask checkpoint, which has now returned.
  virtual void checkpoint_abandoned() = 0;
  /// The script has just spent this long in Atomics.wait.
  virtual void blocked(Duration time) = 0;
  /// A script is reading the clock.
  virtual void clock_read() = 0;
};

}  // namespace glassloop
