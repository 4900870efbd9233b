#pragma once

#include <cstdint>

#include "glassloop/time.hpp"

namespace glassloop {

/// All that a loop knows of what lies outside it.
class World {
 public:
  enum class Reader : std::uint8_t { loop, script };

  World() = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  virtual ~World() = default;

  /// The time, for an onlooker. It changes nothing, so watching a run cannot alter it.
  [[nodiscard]] virtual TimePoint now() const = 0;

  /// The time, for someone who will act on it. A virtual clock first catches up with the work done.
  virtual TimePoint read_clock(Reader /*reader*/) { return now(); }

  /// Marks the start of a task, which lets a virtual clock charge for each.
  virtual void begin_task() {}
  /// Marks the end of a stretch of work, so that a virtual clock can catch up with it.
  virtual void settle() {}

  /// Sleeps until `deadline` or a wake(), whichever is first. Returns false if the wait cannot end.
  [[nodiscard]] virtual bool wait(TimePoint deadline) = 0;

  /// Ends the current wait, or else the next. Any thread may call it.
  virtual void wake() = 0;
};

}  // namespace glassloop
