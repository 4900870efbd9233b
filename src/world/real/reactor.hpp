#pragma once

#include <memory>

#include "glassloop/time.hpp"
#include "world/network.hpp"

namespace glassloop {

/// Waits for descriptors and signals, on Asio. The members that Network also has mean the same.
class Reactor {
 public:
  Reactor();
  Reactor(const Reactor&) = delete;
  Reactor& operator=(const Reactor&) = delete;
  ~Reactor();

  /// Takes the descriptors that waiting needs. It must have succeeded before anything is watched.
  std::error_code start();

  void watch(int descriptor, Network::Events events, std::uint32_t token);
  /// Call before closing a descriptor.
  void forget(int descriptor);
  std::error_code watch_signal(int number, bool wanted);
  bool prepare();
  void collect(std::vector<Network::Ready>& ready, std::vector<int>& signals);

  /// Ends when the time is up, when something becomes ready, or at a wake().
  void sleep(Duration time);
  /// Any thread may call it.
  void wake();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace glassloop
