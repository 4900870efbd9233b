#include "world/simulated/stage.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace glassloop {

using namespace std::chrono_literals;

namespace {

constexpr Duration wake_latency = 10us;
// Two agents whose turns are this close could come in either order on a real machine.
constexpr Duration near = 1ms;

}  // namespace

Stage::Seat& Stage::add(TimePoint start, Chooser* chooser) {
  const std::scoped_lock lock(mutex_);
  chooser_ = chooser;
  rival_ = std::min(rival(), start);
  return seats_.emplace_back(start);
}

Duration Stage::preemption(TimePoint now) {
  const Duration lateness = chooser_ ? chooser_->lateness() : Duration();
  if (!chooser_ || rival() - now >= lateness) return {};
  const std::array options{Option{"the thread goes straight on"},
                           Option{"a thread is put aside before it uses Atomics", lateness, true}};
  return options.at(chooser_->choose({ChoiceKind::preemption, options})).delay;
}

TimePoint Stage::enter(Seat& seat) {
  std::unique_lock lock(mutex_);
  seat.turn.wait(lock, [&] { return running_ == &seat; });
  return seat.time;
}

TimePoint Stage::yield(Seat& seat, TimePoint now) {
  std::unique_lock lock(mutex_);
  seat.time = std::min(now, horizon_);
  return pass(lock, seat);
}

TimePoint Stage::wait(Seat& seat, TimePoint now, TimePoint deadline) {
  std::unique_lock lock(mutex_);
  if (std::exchange(seat.woken, false)) return now;
  seat.time = std::max(now, deadline);
  seat.waiting = true;
  const TimePoint time = pass(lock, seat);
  seat.waiting = seat.woken = false;
  if (time <= horizon_) return std::max(now, time);
  seat.time = now;
  return never;
}

void Stage::leave(Seat& seat) {
  const std::scoped_lock lock(mutex_);
  seats_.remove_if([&](const Seat& other) { return &other == &seat; });
  choose_next();
}

void Stage::wake(Seat& seat) {
  const std::scoped_lock lock(mutex_);
  seat.woken = true;
  if (seat.waiting && running_ != &seat) bring_forward(seat);
}

void Stage::recall(Seat& seat) {
  const std::scoped_lock lock(mutex_);
  bring_forward(seat);
}

void Stage::bring_forward(Seat& seat) {
  seat.time = std::min(seat.time, std::min(running_->time, horizon_ - wake_latency) + wake_latency);
  rival_ = std::min(rival(), seat.time);
}

TimePoint Stage::pass(std::unique_lock<std::mutex>& lock, Seat& seat) {
  choose_next();
  seat.turn.wait(lock, [&] { return running_ == &seat; });
  return seat.time;
}

Stage::Seat* Stage::earliest(const Seat* except) {
  Seat* best = nullptr;
  for (Seat& seat : seats_) {
    if (&seat != except && seat.time <= horizon_ && (!best || seat.time < best->time)) best = &seat;
  }
  return best;
}

// A seat that is held back is no longer waiting, so nothing can wake it sooner.
bool Stage::holds_back(Seat& seat, const Seat& rival) {
  const Duration lateness = chooser_->lateness();
  if ((seat.started && !seat.waiting) || rival.time - seat.time >= lateness) return false;
  const std::array options{
      Option{"the thread is on time"},
      Option{seat.started ? "a thread is slow to wake" : "a worker is slow to start", lateness,
             true}};
  if (chooser_->choose({ChoiceKind::agent_hold, options}) == 0) return false;
  seat.time = std::min(seat.time + lateness, horizon_);
  seat.started = true;
  seat.waiting = false;
  return true;
}

void Stage::choose_next() {
  Seat* next = earliest(nullptr);
  Seat* other = earliest(next);
  while (chooser_ && other && holds_back(*next, *other)) {
    next = earliest(nullptr);
    other = earliest(next);
  }
  if (chooser_ && other && other->time - next->time < near) {
    const std::array options{Option{"the thread that is furthest behind goes next"},
                             Option{"another thread goes first", near}};
    if (chooser_->choose({ChoiceKind::agent, options}) != 0) {
      next->time = std::min(next->time + near, horizon_);
      next = other;
      other = earliest(next);
    }
  }
  running_ = next ? next : &first();
  running_->started = true;
  rival_ = other ? other->time : never;
  running_->turn.notify_one();
}

}  // namespace glassloop
