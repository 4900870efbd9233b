// Node's loop with no engine, since the others have no microtasks.
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "glassloop/node_loop.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

using glassloop::JobKind;
using glassloop::TimePoint;

class SystemWorld final : public glassloop::World {
 public:
  explicit SystemWorld(Clock clock) : clock_(clock) {}

  [[nodiscard]] TimePoint now() const override { return clock_ == Clock::cached ? now_ : read(); }
  TimePoint read_clock(Reader /*reader*/) override { return now(); }
  void update() { now_ = read(); }

  bool wait(TimePoint deadline) override {
    std::unique_lock lock(mutex_);
    wake_up_.wait_until(lock, Steady::time_point(deadline.time_since_epoch()),
                        [this] { return woken_.exchange(false); });
    update();
    return true;
  }

  void wake() override {
    if (woken_ || woken_.exchange(true)) return;
    const std::scoped_lock lock(mutex_);
    wake_up_.notify_one();
  }

 private:
  using Steady = std::chrono::steady_clock;

  static TimePoint read() { return TimePoint(Steady::now().time_since_epoch()); }

  Clock clock_;
  TimePoint now_ = read();
  std::mutex mutex_;
  std::condition_variable wake_up_;
  alignas(64) std::atomic<bool> woken_ = false;
};

class Glassloop {
 public:
  Glassloop(const Setup& setup, Tally& tally)
      : world_(setup.clock), timers_(setup.handles), tally_(&tally) {}

  void arm(std::size_t index, Milliseconds delay) {
    timers_[index] = loop_.set_timeout(delay, [tally = tally_] { tally->count(); });
  }
  void rearm(std::size_t index, Milliseconds delay) { loop_.refresh(timers_[index], delay); }
  void post(std::size_t /*index*/) {
    loop_.post(JobKind::io, [tally = tally_] { tally->count(); });
  }
  void post_from_any_thread(auto callback) { loop_.post_from_any_thread(JobKind::io, callback); }

  void turn() {
    world_.update();
    loop_.turn(glassloop::Loop::Wait::no);
  }
  void run() {
    world_.update();
    loop_.run();
  }
  void hold() { hold_ = loop_.keep_alive("poster"); }
  void release() { hold_ = {}; }

 private:
  SystemWorld world_;
  glassloop::NodeLoop loop_{{&world_}};
  glassloop::KeepAlive hold_;
  std::vector<glassloop::JobHandle> timers_;
  Tally* tally_;
};

const bool entered = enter<Glassloop>("Glassloop");

}  // namespace
}  // namespace bench
