// Node's timers phase. https://github.com/nodejs/node/blob/v26.x/lib/internal/timers.js
#include <algorithm>
#include <cassert>

#include "glassloop/node_loop.hpp"

namespace glassloop {

using namespace std::chrono_literals;
using detail::JobState;

namespace {

constexpr Option same_millisecond{"the clock stays in its millisecond"};
constexpr std::string_view next_millisecond = "the clock reaches the next millisecond";

TimePoint whole_milliseconds(TimePoint time) { return std::chrono::floor<Milliseconds>(time); }

std::uint32_t list_of(Milliseconds duration) {
  assert(duration >= 1ms && duration <= NodeLoop::longest_timer);
  return static_cast<std::uint32_t>(duration.count());
}

}  // namespace

// Every start of a timer and every pass reads the clock afresh, and drops the fraction.
TimePoint NodeLoop::read_milliseconds(std::optional<Milliseconds> duration) {
  const TimePoint now = read_clock();
  return has_chooser() ? choose_millisecond(now, duration) : whole_milliseconds(now);
}

TimePoint NodeLoop::choose_millisecond(TimePoint now, std::optional<Milliseconds> duration) {
  const TimePoint whole = whole_milliseconds(now);
  if (!departs(ChoiceKind::clock_tick, same_millisecond, {next_millisecond, whole + 1ms - now},
               margin(whole, duration))) {
    return whole;
  }
  stall(whole + 1ms);
  return whole + 1ms;
}

// The rival of a new timer is the first of the others. That of the first timer is the second, or
// else whatever keeps the loop busy.
Duration NodeLoop::margin(TimePoint now, std::optional<Milliseconds> duration) const {
  const auto [first, second] = timers_.first_deadlines();
  if (duration && first == never) return held() ? *duration : no_rival;
  if (duration) return std::chrono::abs(now + *duration - first);
  if (!quiet() || requests_ > 0) return std::max(timers_.alarm() - now, Duration::zero());
  return second == never ? no_rival : second - first;
}

// The first write makes the output stream, which always takes Node over a millisecond. A later one
// from the entry script, where all code is cold, takes it past the boundary more often than not.
void NodeLoop::printed() {
  const bool first = !std::exchange(has_printed_, true);
  if (first ? timers_.empty() && requests_ == 0 : timers_.empty() || has_begun_) return;
  const TimePoint boundary = whole_milliseconds(read_clock()) + 1ms;
  if (first) {
    stall(boundary);
  } else {
    slow_beginning_ = boundary;
  }
}

void NodeLoop::begin_slowly() {
  if (std::exchange(has_begun_, true) || timers_.alarm() > slow_beginning_) return;
  const TimePoint now = read_clock();
  if (now < timers_.alarm() &&
      !departs(ChoiceKind::clock_tick, {next_millisecond, timers_.alarm() - now},
               same_millisecond)) {
    stall(timers_.alarm());
  }
}

JobHandle NodeLoop::set_timeout(Milliseconds duration, Callback callback) {
  return set_timer(JobKind::timeout, duration, std::move(callback));
}

JobHandle NodeLoop::set_interval(Milliseconds duration, Callback callback) {
  return set_timer(JobKind::interval, duration, std::move(callback));
}

JobHandle NodeLoop::post_delayed(Duration delay, Callback callback) {
  const auto duration = std::clamp(std::chrono::ceil<Milliseconds>(delay), 1ms, longest_timer);
  const JobHandle timer = set_timer(JobKind::engine, duration, std::move(callback));
  set_referenced(timer, false);
  return timer;
}

[[gnu::flatten]] JobHandle NodeLoop::set_timer(JobKind kind, Milliseconds duration,
                                               Callback&& callback) {
  const Slot slot = create(kind, std::move(callback), read_milliseconds(duration) + duration);
  ++referenced_timers_;
  jobs()[slot].source = Source::timer;
  count_down(slot, duration);
  return {slot, jobs()[slot].generation};
}

void NodeLoop::count_down(Slot slot, Milliseconds duration) {
  jobs()[slot].owner = list_of(duration);
  jobs()[slot].state = JobState::counting;
  timers_.insert(slot);
}

void NodeLoop::restart(Slot slot, TimePoint start, Milliseconds duration, JobId last_beat) {
  if (jobs()[slot].state != JobState::running) {
    timers_.remove(slot);
    if (observer()) observer()->cancelled(jobs()[slot].id);
  }
  renew(slot, start + duration, last_beat);
  count_down(slot, duration);
}

[[gnu::flatten]] void NodeLoop::refresh(JobHandle timer, Milliseconds duration) {
  if (exists(timer) && jobs()[timer.slot].source == Source::timer) {
    restart(timer.slot, read_milliseconds(duration), duration);
  }
}

void NodeLoop::set_repeat(JobHandle timer, Milliseconds duration) {
  if (!exists(timer)) return;
  if (repeat_ == 0ms && duration > 0ms) repeat_from_ = read_milliseconds(duration);
  repeat_ = duration;
  jobs()[timer.slot].kind = duration > 0ms ? JobKind::interval : JobKind::timeout;
}

void NodeLoop::withdraw_timer(Slot slot) {
  const detail::Job& timer = jobs()[slot];
  if (next_timer_ == slot) next_timer_ = Slot::none;
  if (timer.state != JobState::running) timers_.remove(slot);
  if (!timer.referenced) return;  // Node keeps the empty list, expiry and all, for reuse
  timers_.drop_list_if_empty(timer.owner);
  --referenced_timers_;
}

void NodeLoop::finishing(Slot slot) {
  const detail::Job& job = jobs()[slot];
  if (job.source != Source::timer) return;
  if (repeat_ > 0ms) {
    restart(slot, repeat_from_, repeat_, cause());
  } else if (job.state == JobState::running && job.referenced) {
    --referenced_timers_;
  }
}

// One pass over the lists that had expired at `now`. There is a drain between two lists and
// between two timers, but none after a throw, which makes Node start the pass again.
class NodeLoop::TimerPass final : public Batch {
 public:
  TimerPass(NodeLoop& loop, TimePoint now) : loop_(&loop), now_(now) {}

  [[gnu::flatten]] Slot next(Completion previous) override {
    NodeLoop& loop = *loop_;
    if (previous == Completion::threw) start_again();
    while (!loop.stopped()) {
      loop.next_timer_ = loop.timers_.due_head(now_);
      if (loop.next_timer_ == Slot::none) {
        if (!loop.timers_.open_list(now_)) break;
        ran_timer_ = false;
        drain_if(std::exchange(ran_list_, true));
      } else if (drain_if(std::exchange(ran_timer_, true)) && loop.next_timer_ != Slot::none) {
        return begin(std::exchange(loop.next_timer_, Slot::none));
      }
    }
    return Slot::none;
  }

 private:
  void start_again() {
    loop_->timers_.close_list();
    ran_list_ = ran_timer_ = false;
  }

  bool drain_if(bool needed) {
    if (!needed || loop_->checkpoint() == Completion::returned) return true;
    start_again();
    return false;
  }

  Slot begin(Slot slot) {
    NodeLoop& loop = *loop_;
    // A drain that refreshes the timer just found due comes too late to stop it.
    if (loop.observer() && loop.jobs()[slot].state == JobState::counting) loop.announce_due(slot);
    loop.timers_.remove(slot);
    const detail::Job& timer = loop.jobs()[slot];
    loop.repeat_ = timer.kind == JobKind::interval ? Milliseconds(timer.owner) : 0ms;
    if (loop.repeat_ > 0ms) loop.repeat_from_ = loop.read_milliseconds(loop.repeat_);
    return slot;
  }

  NodeLoop* loop_;
  TimePoint now_;
  bool ran_list_ = false;
  bool ran_timer_ = false;
};

void NodeLoop::announce_due(Slot slot) {
  observer()->due(jobs()[slot].id);
  mark_queued(slot, Source::timer);
}

void NodeLoop::run_timers() {
  enter(Phase::timers);
  if (timers_.alarm() == never) return;
  TimePoint now = early_reading_ ? *early_reading_ : read_milliseconds();
  early_reading_.reset();
  // A loop with nothing else to do will sleep, and can wake late instead.
  if (has_chooser() && now + 1ms < timers_.alarm() && has_ready_jobs() &&
      departs(ChoiceKind::stall, {"the loop goes straight on"},
              {"the loop stalls until the next timer is due", timers_.alarm() - now})) {
    stall(now = timers_.alarm());
  }
  if (now < timers_.alarm()) return;
  if (observer()) {
    for (const Slot slot : timers_.due_timers(now)) announce_due(slot);
  }
  TimerPass pass(*this, now);
  run_batch(pass);
  timers_.rearm(timers_.empty() ? now : whole_milliseconds(read_clock()));
  checkpoint();
}

TimePoint NodeLoop::choose_late_alarm(TimePoint now) {
  const TimePoint alarm = timers_.alarm();
  std::vector<TimePoint> later;
  if (const TimePoint second = timers_.second_expiry(); second != never && second > alarm) {
    later.push_back(second);
    for (const Slot slot : timers_.due_timers(alarm + chooser()->lateness())) {
      if (jobs()[slot].deadline > second) later.push_back(jobs()[slot].deadline);
    }
    std::ranges::sort(later);
    later.erase(std::ranges::unique(later).begin(), later.end());
  }
  return choose_wake_up(alarm, later, margin(now, {}));
}

void NodeLoop::sleep_until_alarm() {
  TimePoint alarm = timers_.alarm();
  const TimePoint result = pool_ ? pool_->next_event() : never;
  if (result <= alarm) {
    sleep(result);
    return;
  }
  const TimePoint now = read_clock();
  if (alarm <= now) return;
  if (has_chooser()) alarm = choose_late_alarm(now);
  // libuv sleeps for whole milliseconds, which is why a timer seldom looks early to a finer clock.
  sleep(std::min(now + (alarm - whole_milliseconds(now)), result));
}

}  // namespace glassloop
