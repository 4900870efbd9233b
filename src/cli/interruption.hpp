#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace glassloop {

/// Turns the first SIGINT or SIGTERM into a request to stop, so that a run can finish its trace.
/// A second ends the process as usual. One that the script listens for is left to it.
/// Make it before any other thread.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  /// The status of a process that the signal had killed.
  [[nodiscard]] int status() const { return 128 + signal_; }

 private:
  std::stop_source source_;
  std::atomic<int> signal_ = 0;
  std::jthread waiter_;
};

}  // namespace glassloop
