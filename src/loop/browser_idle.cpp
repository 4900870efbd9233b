// Idle periods. https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm
#include <algorithm>

#include "glassloop/browser_loop.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

constexpr Duration longest_idle_period = 50ms;

}  // namespace

JobHandle BrowserLoop::request_idle_callback(Milliseconds timeout, Callback callback) {
  // Its route is the one that a time-out would send it by.
  const Slot slot =
      create_task(JobKind::idle_callback, {Source::timer},
                  timeout > 0ms ? read_clock() + timeout : never, std::move(callback));
  // Only a request from an idle callback has to wait for the end of the current period.
  if (!in_idle_period_task_ && runnable_idle_callbacks_.empty()) idle_period_end_ = {};
  jobs().append(idle_requests_, slot);
  countdown(slot).precise = false;
  if (timeout > 0ms) start_counting(slot);
  return handle(slot);
}

void BrowserLoop::withdraw_idle_callback(Slot slot) {
  jobs().remove(runnable_idle_callbacks_, idle_requests_, slot);
}

bool BrowserLoop::has_idle_callbacks() const {
  return !idle_requests_.empty() || !runnable_idle_callbacks_.empty();
}

// Chromium lets a wanted frame go first, and gives idle callbacks the time that it leaves.
TimePoint BrowserLoop::next_idle_period() const {
  const bool awaits_frame = frame_due_ != never && !animating_;
  return has_idle_callbacks() && !awaits_frame ? idle_period_end_ : never;
}

// Called only when no task is runnable.
void BrowserLoop::queue_idle_callback() {
  if (!has_idle_callbacks()) return;
  const TimePoint now = read_clock();
  const bool starts = now >= next_idle_period();
  if (starts) start_idle_period(now);
  if (runnable_idle_callbacks_.empty() || now >= idle_deadline()) return;
  if (!starts && next_arrival() <= idle_deadline() &&
      departs(ChoiceKind::idle_end, {"the idle period goes on"},
              {"the idle period runs out", idle_deadline() - now})) {
    stall(idle_deadline());
    return;
  }

  const Slot slot = jobs().take(runnable_idle_callbacks_);
  stop_counting(slot);
  queues_.leave(slot);
  queues_.join(slot, {Source::idle, Priority::idle});
  push(slot);
}

void BrowserLoop::start_idle_period(TimePoint now) {
  const TimePoint timer = next_timer();
  idle_period_end_ = std::min(now + longest_idle_period, next_arrival());
  if (timer != never && timer > now &&
      departs(ChoiceKind::idle_period, {"the idle period starts now"},
              {"no idle period starts until the next timer", timer - now})) {
    stall(idle_period_end_ = timer);
    return;
  }
  while (!idle_requests_.empty()) {
    jobs().append(runnable_idle_callbacks_, jobs().take(idle_requests_));
  }
}

}  // namespace glassloop
