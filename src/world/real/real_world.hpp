#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "world/script_world.hpp"

namespace glassloop {

class RealNetwork;
class ThreadPool;

/// The system's clock and disk. A wait sleeps in the kernel.
class RealWorld final : public ScriptWorld {
 public:
  RealWorld();

  [[nodiscard]] TimePoint now() const override {
    return TimePoint(std::chrono::steady_clock::now() - start_);
  }
  TimePoint read_clock(Reader /*reader*/) override { return now(); }
  bool wait(TimePoint deadline) override;
  void wake() override;

  [[nodiscard]] bool simulated() const override { return false; }
  [[nodiscard]] std::chrono::sys_time<Duration> origin() const override { return origin_; }
  [[nodiscard]] std::unique_ptr<ScriptWorld> spawn(Chooser* chooser) override;
  void sync() override { expects_answer_ = has_company_; }
  [[nodiscard]] std::unique_ptr<Network> open_network(NodeLoop& loop) override;
  [[nodiscard]] bool input_is_terminal() const override;
  [[nodiscard]] Disk& disk() override { return *disk_; }
  [[nodiscard]] std::unique_ptr<WorkQueue> open_work_queue(NodeLoop& loop,
                                                           Printer printer) override;

 private:
  enum class State : std::uint8_t { awake, asleep, woken };

  void await_answer(TimePoint deadline);
  void sleep(TimePoint deadline);

  friend class RealNetwork;
  /// From now on a wait is the network's, so that descriptors can end it. Null undoes that.
  void wait_in(RealNetwork* network);

  std::shared_ptr<Disk> disk_;
  std::shared_ptr<ThreadPool> pool_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::sys_time<Duration> origin_ = std::chrono::system_clock::now();
  std::mutex mutex_;
  std::condition_variable wake_up_;
  std::atomic<State> state_ = State::awake;
  RealNetwork* network_ = nullptr;
  bool has_company_ = false;
  bool expects_answer_ = false;
  int waits_before_try_ = 0;
};

}  // namespace glassloop
