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

// Another agent often answers sooner than the kernel can put a thread to sleep and wake it. Even
// yielding takes as long as an answer, so that comes second. But an agent that needs this very core
// cannot answer before then, and so a vain try is not repeated for a while.
void RealWorld::await_answer(TimePoint deadline) {
  constexpr int waits_between_tries = 32;
  const TimePoint start = now();
  const auto waits_within = [&](Duration time) {
    return state_ != State::woken && now() < std::min(deadline, start + time);
  };
  if (waits_before_try_ > 0) {
    --waits_before_try_;
  } else {
    while (waits_within(8us)) {
    }
    if (state_ != State::woken) waits_before_try_ = waits_between_tries;
  }
  while (waits_within(40us)) std::this_thread::yield();
}

void RealWorld::sleep(TimePoint deadline) {
  if (network_) {
    network_->sleep(deadline == never ? Duration::max() : deadline - now());
    return;
  }
  std::unique_lock lock(mutex_);
  const auto woken = [this] { return state_ == State::woken; };
  if (deadline == never) {
    wake_up_.wait(lock, woken);
  } else {
    wake_up_.wait_until(lock, start_ + deadline.time_since_epoch(), woken);
  }
}

bool RealWorld::wait(TimePoint deadline) {
  if (std::exchange(expects_answer_, false)) await_answer(deadline);
  if (State awake = State::awake; state_.compare_exchange_strong(awake, State::asleep)) {
    sleep(deadline);
  }
  state_.exchange(State::awake);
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
  if (state_.exchange(State::woken) != State::asleep) return;
  const std::scoped_lock lock(mutex_);
  if (network_) network_->wake();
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
