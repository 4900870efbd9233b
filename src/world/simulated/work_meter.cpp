#include "world/simulated/work_meter.hpp"

#include <algorithm>
#include <ctime>

namespace glassloop {

using namespace std::chrono_literals;

namespace {

// Once a task is heavy it pays in steps of at least this, which keeps its schedule short.
constexpr Duration least_charge = 5ms;

Duration read(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

Duration WorkMeter::thread_cpu_time() { return read(CLOCK_THREAD_CPUTIME_ID); }

Duration WorkMeter::coarse_time() { return read(CLOCK_MONOTONIC_COARSE); }

// Reading the CPU time is a system call, so it waits until the nearly free coarse clock has moved.
void WorkMeter::sample(Duration paid) {
  const Duration tick = coarse_time();
  if (tick == last_tick_) return;
  last_tick_ = tick;
  const Duration cpu = thread_cpu_time();
  if (pauses_ == 0) owed_ += std::max(cpu - last_cpu_ - (paid - last_paid_), Duration::zero());
  last_cpu_ = cpu;
  last_paid_ = paid;
}

Milliseconds WorkMeter::collect(Duration paid) {
  sample(paid);
  if (owed_ <= (heavy_ ? least_charge : allowance)) return {};
  heavy_ = true;
  const auto charge = std::chrono::floor<Milliseconds>(owed_);
  owed_ -= charge;
  return charge;
}

void WorkMeter::begin_task() {
  owed_ = last_paid_ = {};
  heavy_ = false;
}

void WorkMeter::pause() {
  sample(last_paid_);
  ++pauses_;
}

void WorkMeter::resume() {
  sample(last_paid_);
  --pauses_;
}

}  // namespace glassloop
