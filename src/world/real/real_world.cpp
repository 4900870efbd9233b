#include "world/real/real_world.hpp"

#include <unistd.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "world/real/real_disk.hpp"
#include "world/real/real_network.hpp"
#include "world/real/thread_pool.hpp"

namespace glassloop {

using namespace std::chrono_literals;

RealWorld::RealWorld()
    : disk_(std::make_shared<RealDisk>()), pool_(std::make_shared<ThreadPool>(disk_)) {}

std::unique_ptr<WorkQueue> RealWorld::open_work_queue(NodeLoop& loop, Printer /*printer*/) {
  return pool_->open_queue(loop);
}

bool RealWorld::wait(TimePoint deadline) {
  // Another agent often answers sooner than the kernel can put a thread to sleep and wake it.
  if (std::exchange(expects_answer_, false)) {
    const TimePoint patience = std::min(deadline, now() + 40us);
    while (!woken_ && now() < patience) std::this_thread::yield();
  }
  if (network_) {
    if (!woken_) network_->sleep(deadline == never ? Duration::max() : deadline - now());
    woken_.exchange(false);
    return true;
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
  world->disk_ = disk_;
  world->pool_ = pool_;
  world->has_company_ = has_company_ = true;
  return world;
}

void RealWorld::wake() {
  const std::scoped_lock lock(mutex_);
  if (!woken_.exchange(true) && network_) network_->wake();
  wake_up_.notify_one();
}

std::unique_ptr<Network> RealWorld::open_network(NodeLoop& /*loop*/) {
  return std::make_unique<RealNetwork>(*this);
}

bool RealWorld::input_is_terminal() const { return ::isatty(STDIN_FILENO) == 1; }

void RealWorld::wait_in(RealNetwork* network) {
  const std::scoped_lock lock(mutex_);
  network_ = network;
}

}  // namespace glassloop
