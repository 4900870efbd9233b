#include "world/real/real_world.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace glassloop {

using namespace std::chrono_literals;

bool RealWorld::wait(TimePoint deadline) {
  // Another agent often answers sooner than the kernel can put a thread to sleep and wake it.
  if (std::exchange(expects_answer_, false)) {
    const TimePoint patience = std::min(deadline, now() + 40us);
    while (!woken_ && now() < patience) std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  const auto woken = [this] { return woken_.load(); };
  if (deadline == never) {
    wake_up_.wait(lock, woken);
  } else {
    wake_up_.wait_until(lock, start_ + deadline.time_since_epoch(), woken);
  }
  woken_ = false;
  return true;
}

std::unique_ptr<ScriptWorld> RealWorld::spawn(Chooser* /*chooser*/) {
  auto world = std::make_unique<RealWorld>();
  world->start_ = start_;
  world->origin_ = origin_;
  world->has_company_ = has_company_ = true;
  return world;
}

void RealWorld::wake() {
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  wake_up_.notify_one();
}

}  // namespace glassloop
