// The browser's turn, its task queues and its timers. Frames and idle periods have their own files.
#include "glassloop/browser_loop.hpp"

#include <algorithm>

namespace glassloop {

using namespace std::chrono_literals;
using detail::JobState;

namespace {

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
constexpr std::uint8_t first_clamped_level = 7;
constexpr Duration clamp = 4ms;

// Chromium lets a task that need not be punctual wait this long for another to share its wake-up.
constexpr Duration leeway = 8ms;
constexpr Duration shortest_imprecise_timer = 32ms;

std::uint8_t deeper(std::uint8_t level) {
  return level < first_clamped_level ? static_cast<std::uint8_t>(level + 1) : level;
}

}  // namespace

BrowserLoop::BrowserLoop(const Seams& seams)
    : Loop(seams),
      queues_(jobs()),
      timers_(HeapIndex{&countdowns_}),
      first_opportunity_(seams.world->now()),
      last_frame_end_(first_opportunity_) {}

void BrowserLoop::run() {
  while (alive()) turn(Wait::yes);
}

void BrowserLoop::turn(Wait wait) {
  engine().housekeep();
  queue_arrivals();
  if (holds_tasks_for_frame()) {
    if (wait == Wait::yes) sleep(next_arrival());
    return;
  }
  if (queues_.empty()) queue_idle_callback();
  if (!queues_.empty()) {
    run_task(queues_.take());
  } else if (wait == Wait::yes && alive()) {
    sleep_until_arrival();
  }
}

bool BrowserLoop::alive() const {
  return !stopped() && (!queues_.empty() || !timers_.empty() || frame_due_ != never ||
                        has_idle_callbacks() || held());
}

Completion BrowserLoop::checkpoint() {
  if (in_checkpoint_ || stopped()) return Completion::returned;
  in_checkpoint_ = true;
  engine().run_microtasks();
  engine().report_rejections();
  in_checkpoint_ = false;
  return Completion::returned;
}

void BrowserLoop::run_task(Slot slot) {
  const JobKind kind = jobs()[slot].kind;
  nesting_ = countdown(slot).nesting;
  in_idle_period_task_ = jobs()[slot].source == Source::idle;
  if (kind == JobKind::interval) repeat(slot);
  if (kind == JobKind::input) --queued_inputs_;
  run_job(slot);
  checkpoint();
  nesting_ = 0;
  if (kind == JobKind::input) frame_answers_input_ = frame_queued_ || frame_due_ != never;
  just_rendered_ = kind == JobKind::rendering;
  in_idle_period_task_ = false;
}

// A timer that fell due during a task joins its queue only now, behind whatever that task posted.
void BrowserLoop::queue_arrivals() {
  accept_posts();
  if (next_arrival() == never && !frame_queued_) return;
  TimePoint now = read_clock();
  const TimePoint next = next_arrival();
  if (!queues_.empty() && now < next && next != never &&
      departs(ChoiceKind::stall, {"the task starts at once"},
              {"the page stalls until the next timer, frame or arrival is due", next - now})) {
    stall(now = next);
  }
  if (has_chooser()) choose_first_frame(now);
  queue_frame_if_due(now);
  while (next_timer() <= now) {
    const Slot slot = soonest();
    if (jobs()[slot].kind == JobKind::idle_callback) withdraw_idle_callback(slot);
    stop_counting(slot);
    if (has_chooser() && holds_back(slot, now)) continue;
    if (observer()) observer()->due(jobs()[slot].id);
    push(slot);
  }
  favour_overdue_frame(now);
}

void BrowserLoop::sleep_until_arrival() {
  sleep(std::min(has_chooser() ? choose_late_wake_up() : next_arrival(), next_idle_period()));
}

// A timer with leeway waits for another that is due within it. It cannot know of a click to come.
Slot BrowserLoop::soonest() const {
  const Slot top = timers_.top().item;
  const auto* timer = timers_.first([&](Slot slot) { return jobs()[slot].kind != JobKind::input; });
  return timer && jobs()[timer->item].deadline < jobs()[top].deadline ? timer->item : top;
}

TimePoint BrowserLoop::next_timer() const {
  return timers_.empty() ? never : jobs()[soonest()].deadline;
}

TimePoint BrowserLoop::next_arrival() const { return std::min(next_timer(), frame_due_); }

Slot BrowserLoop::create_task(JobKind kind, const Route& route, TimePoint deadline,
                              Callback&& callback) {
  const Slot slot = create(kind, std::move(callback), deadline);
  if (countdowns_.size() <= detail::index_of(slot)) countdowns_.resize(detail::index_of(slot) + 1);
  countdown(slot) = {.first_id = jobs()[slot].id};
  queues_.join(slot, route);
  return slot;
}

JobHandle BrowserLoop::queue_task(JobKind kind, const Route& route, Duration delay,
                                  Callback callback) {
  const bool flexible = kind == JobKind::timeout || (kind == JobKind::scheduler_task &&
                                                     route.priority != Priority::user_blocking);
  return start_task(kind, route, delay, !flexible, std::move(callback));
}

JobHandle BrowserLoop::queue_input(Duration delay, Callback callback) {
  // Even with no delay it has a deadline, by which its lateness is known.
  const Slot slot = create_task(JobKind::input, {Source::user_interaction, Priority::input},
                                read_clock() + delay, std::move(callback));
  dispatch(slot);
  return handle(slot);
}

JobHandle BrowserLoop::start_task(JobKind kind, const Route& route, Duration delay, bool precise,
                                  Callback&& callback) {
  const TimePoint deadline = delay > 0ms ? read_clock() + delay : never;
  const Slot slot = create_task(kind, route, deadline, std::move(callback));
  countdown(slot).precise = precise;
  dispatch(slot);
  return handle(slot);
}

JobHandle BrowserLoop::post(JobKind kind, Callback callback) {
  const Source source = kind == JobKind::engine ? Source::engine : Source::networking;
  return queue_task(kind, {source}, {}, std::move(callback));
}

JobHandle BrowserLoop::post_delayed(Duration delay, Callback callback) {
  return queue_task(JobKind::engine, {Source::engine}, delay, std::move(callback));
}

// Queues the job, or starts its count if it has a deadline.
void BrowserLoop::dispatch(Slot slot) {
  if (jobs()[slot].deadline != never) {
    jobs()[slot].state = JobState::counting;
    start_counting(slot);
    return;
  }
  // Another thread queues the frame on the beat, so it is older than what is posted after that.
  if (frame_due_ != never) queue_frame_if_due(read_clock());
  push(slot);
}

void BrowserLoop::push(Slot slot) {
  if (jobs()[slot].kind == JobKind::input) ++queued_inputs_;
  queues_.push(slot);
  mark_queued(slot, queues_.source(slot));
}

void BrowserLoop::start_counting(Slot slot) {
  countdown(slot).counting = true;
  const TimePoint latest = jobs()[slot].deadline + (countdown(slot).precise ? 0ms : leeway);
  timers_.push({latest, countdown(slot).first_id}, slot);
}

void BrowserLoop::stop_counting(Slot slot) {
  if (std::exchange(countdown(slot).counting, false)) timers_.erase(slot);
}

JobHandle BrowserLoop::set_timeout(Milliseconds delay, Callback callback) {
  return set_timer(JobKind::timeout, delay, std::move(callback));
}

JobHandle BrowserLoop::set_interval(Milliseconds period, Callback callback) {
  return set_timer(JobKind::interval, period, std::move(callback));
}

JobHandle BrowserLoop::set_timer(JobKind kind, Duration delay, Callback&& callback) {
  const std::uint8_t level = deeper(nesting_);
  const bool clamped = level == first_clamped_level && delay < clamp;
  delay = clamped ? clamp : std::max(delay, Duration::zero());
  const JobHandle timer = start_task(kind, {Source::timer}, delay, delay < shortest_imprecise_timer,
                                     std::move(callback));
  if (clamped && observer()) observer()->clamped(jobs()[timer.slot].id);
  countdown(timer.slot).nesting = level;
  countdown(timer.slot).period = delay;
  return timer;
}

// Departs from the standard, as Chromium does: the next beat is set before the callback runs, on
// a fixed grid, and missed beats are dropped.
void BrowserLoop::repeat(Slot slot) {
  Countdown& interval = countdown(slot);
  const TimePoint now = read_clock();
  TimePoint next = now;
  if (interval.period > 0ms) {
    next += interval.period - ((now - jobs()[slot].deadline) % interval.period);
  }
  interval.nesting = deeper(interval.nesting);
  const bool clamped = interval.nesting == first_clamped_level && interval.period < clamp;
  if (clamped) next += clamp - std::exchange(interval.period, clamp);
  const JobId this_beat = jobs()[slot].id;
  renew(slot, interval.period > 0ms ? next : never, this_beat);
  if (clamped && observer()) observer()->clamped(jobs()[slot].id);
  dispatch(slot);
  run_as(this_beat);
}

void BrowserLoop::withdraw(Slot slot) {
  const detail::Job& job = jobs()[slot];
  if (job.state == JobState::queued) {
    if (job.kind == JobKind::input) --queued_inputs_;
    queues_.remove(slot);
  } else if (job.state == JobState::waiting && job.kind == JobKind::idle_callback) {
    withdraw_idle_callback(slot);
  } else if (job.state == JobState::waiting) {
    jobs().remove(running_frame_callbacks_, frame_callbacks_, slot);
  }
  stop_counting(slot);
  queues_.leave(slot);
}

void BrowserLoop::finishing(Slot slot) {
  if (jobs()[slot].state == JobState::running) queues_.leave(slot);
}

}  // namespace glassloop
