#pragma once

#include <cstdint>

#include "glassloop/job.hpp"

namespace glassloop {

/// What runs scripts. It stores the two plain first-in first-out queues, microtasks and ticks;
/// the loop decides when each is emptied. This base class is an engine with nothing to run.
class Engine {
 public:
  enum class Rejections : std::uint8_t { none, reported, threw };

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// Runs the job in `first`, then each that Loop::next_job() hands out until it says Slot::none.
  /// Pulling lets a whole phase share one entry into the engine. If a job throws, the engine
  /// reports the exception and returns at once.
  virtual Completion run_jobs(Slot /*first*/) { return Completion::returned; }

  /// Empties the microtask queue, new arrivals included.
  virtual void run_microtasks() {}

  /// Node only.
  [[nodiscard]] virtual bool has_ticks() const { return false; }
  /// Node only. Empties the tick queue, new arrivals included, or stops at a tick that throws.
  virtual Completion run_ticks() { return Completion::returned; }

  /// Deals with the promises that were rejected with no handler, or given one late.
  virtual Rejections report_rejections() { return Rejections::none; }

  /// Called once a turn, for work that no script can see, such as collecting garbage.
  virtual void housekeep() {}
};

}  // namespace glassloop
