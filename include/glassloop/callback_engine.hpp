#pragma once

#include <deque>
#include <utility>

#include "glassloop/engine.hpp"
#include "glassloop/loop.hpp"

namespace glassloop {

/// Gives a loop microtasks and ticks made of C++ callbacks, for use without a script engine.
class CallbackEngine final : public Engine {
 public:
  explicit CallbackEngine(Loop& loop) : loop_(&loop) { loop.set_engine(*this); }

  void queue_microtask(Callback callback);
  void next_tick(Callback callback);

  void run_microtasks() override { drain(microtasks_); }
  [[nodiscard]] bool has_ticks() const override { return !ticks_.empty(); }
  Completion run_ticks() override;

 private:
  using Queue = std::deque<std::pair<JobId, Callback>>;

  void drain(Queue& queue);

  Loop* loop_;
  Queue microtasks_;
  Queue ticks_;
};

}  // namespace glassloop
