// What the Chooser may hold back in a page: its waking, what comes from outside it, and a frame.
#include <algorithm>
#include <vector>

#include "glassloop/browser_loop.hpp"

namespace glassloop {

using namespace std::chrono_literals;

TimePoint BrowserLoop::choose_late_wake_up() {
  const TimePoint alarm = next_arrival();
  const auto* runner_up = timers_.runner_up();
  const TimePoint second = runner_up ? jobs()[runner_up->item].deadline : never;
  std::vector<TimePoint> later;
  if (second != never && second > alarm) {
    later.push_back(second);
    const Order limit{alarm + chooser()->lateness(), JobId{UINT64_MAX}};
    for (const auto& [order, slot] : timers_.entries_up_to(limit)) {
      if (jobs()[slot].deadline > second) later.push_back(jobs()[slot].deadline);
    }
    std::ranges::sort(later);
    later.erase(std::ranges::unique(later).begin(), later.end());
  }
  const TimePoint rival = std::min(second, std::max(next_timer(), frame_due_));
  if (has_idle_callbacks() || held()) return choose_wake_up(alarm, later, {});
  return choose_wake_up(alarm, later, rival == never ? no_rival : rival - alarm);
}

// For a task that has just fallen due. Responses and scripts come in any order, but clicks in
// theirs.
bool BrowserLoop::holds_back(Slot slot, TimePoint now) {
  const bool input = jobs()[slot].kind == JobKind::input;
  if (!input && queues_.source(slot) != Source::networking) return false;
  TimePoint& deadline = jobs()[slot].deadline;
  TimePoint until = input ? inputs_held_until_ : TimePoint();

  if (until <= deadline && !std::exchange(countdown(slot).held_back, true)) {
    const TimePoint limit = deadline + chooser()->lateness();
    std::vector<Option> options{{"arrives on time"}};
    const auto offer = [&](std::string_view label, TimePoint time) {
      if (time > now && time <= limit) options.push_back({label, time - deadline, time == limit});
    };
    offer("arrives late", limit);
    if (now + 1ms < limit) offer("arrives a moment late", now + 1ms);
    if (const TimePoint next = next_arrival(); next > now + 1ms && next < limit - 1ms)
      offer("arrives just after the next timer, frame or arrival", next + 1ms);
    const bool alone =
        queues_.empty() && next_arrival() == never && !has_idle_callbacks() && !held();
    const Choice choice{ChoiceKind::arrival, options, input ? "the click" : "the response",
                        alone ? std::optional(no_rival) : std::nullopt};
    if (options.size() > 1) until = deadline + options[chooser()->choose(choice)].delay;
  }
  if (until <= deadline) return false;
  if (input) inputs_held_until_ = until;
  countdown(slot).held_back = true;
  deadline = until;
  start_counting(slot);
  return true;
}

// A frame that answers a click is left alone, since every task waits for it.
bool BrowserLoop::skips_frame(TimePoint now) {
  if (std::exchange(frame_settled_, false) || frame_answers_input_ || !has_chooser()) return false;
  const TimePoint next_beat = opportunity(latest_opportunity(now) + 1);
  if (next_beat - frame_due_ > chooser()->lateness()) return false;
  std::optional<Duration> margin;
  if (queues_.empty() && !has_idle_callbacks() && !held())
    margin = timers_.empty() ? no_rival : next_timer() - now;
  frame_settled_ = departs(ChoiceKind::frame_skip, {"the frame comes on its beat"},
                           {"a frame is skipped", next_beat - frame_due_}, margin);
  if (frame_settled_) frame_due_ = next_beat;
  return frame_settled_;
}

// Chromium's first frame comes at any phase, and often goes ahead of the tasks that are waiting.
void BrowserLoop::choose_first_frame(TimePoint now) {
  const bool is_wanted = frame_due_ != never || frame_queued_;
  if (frame_time_ != never || frame_hurried_ || !is_wanted || queues_.empty()) return;
  frame_hurried_ = departs(ChoiceKind::first_frame, {"the first frame waits its turn"},
                           {"the page's first frame goes ahead of the waiting tasks"});
  if (frame_hurried_ && !frame_queued_) {
    frame_due_ = now;
    frame_settled_ = true;
  }
}

}  // namespace glassloop
