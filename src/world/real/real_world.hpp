#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "world/script_world.hpp"

namespace glassloop {

/// The system's clock and disk. A wait sleeps in the kernel.
class RealWorld final : public ScriptWorld {
 public:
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

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::sys_time<Duration> origin_ = std::chrono::system_clock::now();
  std::mutex mutex_;
  std::condition_variable wake_up_;
  std::atomic<bool> woken_ = false;
  bool has_company_ = false;
  bool expects_answer_ = false;
};

}  // namespace glassloop
