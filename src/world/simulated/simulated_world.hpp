#pragma once

#include <atomic>
#include <optional>

#include "world/script_world.hpp"
#include "world/simulated/work_meter.hpp"

namespace glassloop {

/// A world whose clock jumps when the loop would sleep. Time also passes as a script works: a
/// little for each task and each look at the clock, and the measured cost of heavy work.
class SimulatedWorld final : public ScriptWorld {
 public:
  /// The clock refuses to go further. Nanoseconds overflow at 292 years.
  static constexpr TimePoint horizon{std::chrono::years(200)};

  /// Measures heavy work as it happens.
  SimulatedWorld() : meter_(std::in_place) {}
  /// Measures nothing, and takes the cost of heavy work from an earlier run.
  explicit SimulatedWorld(Charges charges) : charges_(std::move(charges)) {}

  [[nodiscard]] TimePoint now() const override { return now_; }
  TimePoint read_clock(Reader reader) override;
  void begin_task() override;
  void settle() override { catch_up(); }
  bool wait(TimePoint deadline) override;
  void wake() override { woken_ = true; }

  [[nodiscard]] bool simulated() const override { return true; }
  [[nodiscard]] std::chrono::sys_time<Duration> origin() const override;
  void pause_meter() override;
  void resume_meter() override;

  [[nodiscard]] const Charges& charges() const { return charges_; }
  /// How many tasks have begun.
  [[nodiscard]] std::uint64_t tasks() const { return point_.task; }
  /// Whether the run reached every charge that it was given.
  [[nodiscard]] bool used_all_charges() const { return meter_ || applied_ == charges_.size(); }

 private:
  void catch_up();

  TimePoint now_;
  WorkPoint point_;
  Duration spun_{};  // what the running task's looks at the clock have cost
  bool rested_ = true;
  std::atomic<bool> woken_ = false;

  std::optional<WorkMeter> meter_;
  Charges charges_;
  std::size_t applied_ = 0;
};

}  // namespace glassloop
