#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "world/script_world.hpp"
#include "world/simulated/stage.hpp"
#include "world/simulated/work_meter.hpp"

namespace glassloop {

class Loopback;
class SimulatedNetwork;
class SimulatedDisk;
class SimulatedPool;

/// A world whose clock jumps when the loop would sleep. Time also passes as a script works: a
/// little for each task and each look at the clock, and the measured cost of heavy work.
class SimulatedWorld final : public ScriptWorld {
 public:
  /// The clock refuses to go further. Nanoseconds overflow at 292 years.
  static constexpr TimePoint horizon{std::chrono::years(200)};
  static constexpr int process_id = 1000;

  /// Measures heavy work as it happens.
  SimulatedWorld() : meter_(std::in_place) {}
  /// Measures nothing, and takes the cost of heavy work from an earlier run.
  explicit SimulatedWorld(Charges charges) {
    run_->charges = std::move(charges);
    run_->replaying = true;
  }

  [[nodiscard]] TimePoint now() const override { return now_; }
  TimePoint read_clock(Reader reader) override;
  void begin_task() override;
  void settle() override { catch_up(); }
  bool wait(TimePoint deadline) override;
  void wake() override { run_->stage.wake(*seat_); }

  [[nodiscard]] bool simulated() const override { return true; }
  [[nodiscard]] std::chrono::sys_time<Duration> origin() const override;
  void pause_meter() override;
  void resume_meter() override;

  [[nodiscard]] std::unique_ptr<ScriptWorld> spawn(Chooser* chooser) override;
  void enter() override;
  void leave() override { run_->stage.leave(*seat_); }
  void cut_short() override;
  void sync() override;
  void share_memory() override;
  void interrupted() override;
  [[nodiscard]] std::unique_ptr<Network> open_network(NodeLoop& loop) override;
  void set_input(const std::shared_ptr<RecordedInput>& input) override;
  [[nodiscard]] bool input_is_terminal() const override;

  [[nodiscard]] Disk& disk() override;
  [[nodiscard]] SimulatedDisk& layer();
  [[nodiscard]] std::unique_ptr<WorkQueue> open_work_queue(NodeLoop& loop,
                                                           Printer printer) override;
  void finish_work() override;
  /// Has the script find this text at that absolute path.
  void supply_file(const std::string& path, std::string text);

  /// How far a run may go, whatever the machine's speed.
  struct Bounds {
    TimePoint time = never;
    std::uint64_t tasks = UINT64_MAX;  ///< Of any one agent.
  };
  /// The token is signalled when the run passes them.
  [[nodiscard]] std::stop_token bound(const Bounds& bounds) {
    run_->bounds = bounds;
    return run_->out_of_bounds.get_token();
  }

  [[nodiscard]] const Charges& charges() const { return run_->charges; }
  /// How many tasks have begun.
  [[nodiscard]] std::uint64_t tasks() const { return point_.task; }
  /// The real time since this agent's latest task began, or else since any agent's did.
  [[nodiscard]] Duration age_of_task(bool of_any_agent) const {
    return WorkMeter::coarse_time() - (of_any_agent ? run_->task_began : task_began_);
  }
  /// How often the script has looked at the clock, or done something that a file's times show.
  [[nodiscard]] std::uint64_t readings() const { return run_->readings; }
  [[nodiscard]] bool has_workers() const { return run_->workers > 0; }
  /// Whether the run reached every charge that it was given.
  [[nodiscard]] bool used_all_charges() const {
    return !run_->replaying || run_->applied == run_->charges.size();
  }

 private:
  friend class SimulatedNetwork;

  /// What the worlds of a run's agents share. Only the one whose turn it is touches it.
  struct Run {
    Stage stage{horizon};
    Charges charges;
    bool replaying = false;
    std::size_t applied = 0;
    std::uint64_t workers = 0;
    std::uint64_t readings = 0;
    Duration task_began{};
    std::shared_ptr<Loopback> loopback;
    std::shared_ptr<SimulatedDisk> disk;
    std::shared_ptr<SimulatedPool> pool;
    Bounds bounds;
    std::stop_source out_of_bounds;
  };

  SimulatedWorld(std::shared_ptr<Run> run, Stage::Seat& seat)
      : run_(std::move(run)), seat_(&seat), point_{.agent = ++run_->workers} {}

  void catch_up();
  TimePoint spin(Duration least_cost);

  std::shared_ptr<Run> run_ = std::make_shared<Run>();
  Stage::Seat* seat_ = &run_->stage.first();
  TimePoint now_;
  WorkPoint point_;
  Duration spun_{};  // what the running task's looks at the clock have cost
  Duration task_began_{};
  bool rested_ = true;
  bool cut_short_ = false;
  std::optional<WorkMeter> meter_;
  SimulatedNetwork* network_ = nullptr;
  std::shared_ptr<RecordedInput> input_;

  WorkPoint interrupted_at_;
  Duration interrupted_cpu_{};
};

}  // namespace glassloop
