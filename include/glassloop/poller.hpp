#pragma once

namespace glassloop {

/// What Node's poll phase asks of whoever owns the descriptors. It runs each callback that they
/// call for through NodeLoop::run_io().
class Poller {
 public:
  Poller() = default;
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;
  virtual ~Poller() = default;

  /// Comes before the loop may sleep. Says whether something is ready, so that it must not.
  virtual bool prepare() = 0;
  /// Takes a snapshot of what is ready, and says whether any descriptor is in it.
  virtual bool collect() = 0;
  virtual void serve_descriptors() = 0;
  virtual void serve_signals() = 0;
};

}  // namespace glassloop
