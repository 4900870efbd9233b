#include "world/simulated/simulated_world.hpp"

#include <algorithm>
#include <utility>

namespace glassloop {

using namespace std::chrono_literals;

namespace {

// Without a cost, a chain of immediates that waits for a timer would never end.
constexpr Duration task_cost = 1us;

// A look at the clock costs a microsecond. After this many in one task the script is taken to be
// spinning, and the cost grows with the time spun, so that a long spin ends in little real time.
constexpr Duration reading_cost = 1us;
constexpr int readings_at_least_cost = 200'000;
constexpr Duration greatest_reading_cost = 100us;

}  // namespace

std::chrono::sys_time<Duration> SimulatedWorld::origin() const {
  return std::chrono::sys_days(2026y / std::chrono::January / 1);
}

void SimulatedWorld::catch_up() {
  ++point_.reading;
  if (meter_) {
    const Milliseconds charge = meter_->collect(spun_);
    if (charge == 0ms) return;
    charges_.emplace(point_, charge);
    now_ += charge;
  } else if (const auto found = charges_.find(point_); found != charges_.end()) {
    now_ = std::min(now_ + found->second, horizon);
    ++applied_;
  }
}

TimePoint SimulatedWorld::read_clock(Reader reader) {
  catch_up();
  if (reader == Reader::loop) return now_;
  const Duration cost = std::clamp<Duration>(
      std::chrono::floor<std::chrono::microseconds>(spun_ / readings_at_least_cost), reading_cost,
      greatest_reading_cost);
  spun_ += cost;
  return std::exchange(now_, now_ + cost);
}

void SimulatedWorld::begin_task() {
  catch_up();
  point_ = {.task = point_.task + 1};
  spun_ = {};
  if (meter_) meter_->begin_task();
  // The first task after a sleep is free, so that timers fire at round times.
  if (!std::exchange(rested_, false)) now_ += task_cost;
}

bool SimulatedWorld::wait(TimePoint deadline) {
  if (woken_.exchange(false)) return true;
  if (deadline > horizon) return false;
  if (deadline > now_) {
    now_ = deadline;
    rested_ = true;
  }
  return true;
}

void SimulatedWorld::pause_meter() {
  if (meter_) meter_->pause();
}

void SimulatedWorld::resume_meter() {
  if (meter_) meter_->resume();
}

}  // namespace glassloop
