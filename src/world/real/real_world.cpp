#include "world/real/real_world.hpp"

namespace glassloop {

bool RealWorld::wait(TimePoint deadline) {
  std::unique_lock lock(mutex_);
  const auto woken = [this] { return woken_; };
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
  return world;
}

void RealWorld::wake() {
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  wake_up_.notify_one();
}

}  // namespace glassloop
