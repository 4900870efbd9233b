// Rendering, as a task queued at each opportunity for which a frame is wanted.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
#include "glassloop/browser_loop.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

// Three frames at 60 Hz last a whole number of nanoseconds, so the beat does not drift.
constexpr std::int64_t frames_in_cycle = 3;
constexpr Duration cycle = 50ms;

// After this long without a frame, Chromium puts rendering ahead of all but input.
constexpr Duration longest_without_frame = 100ms;

constexpr Duration compositor_round_trip = 500us;

constexpr Route rendering_queue(Priority priority) { return {Source::rendering, priority, 1}; }

}  // namespace

TimePoint BrowserLoop::opportunity(std::int64_t number) const {
  const Duration part = cycle * (number % frames_in_cycle);
  return first_opportunity_ + (cycle * (number / frames_in_cycle)) +
         ((part + Duration(frames_in_cycle - 1)) / frames_in_cycle);
}

std::int64_t BrowserLoop::latest_opportunity(TimePoint now) const {
  const Duration age = now - first_opportunity_;
  return (age / cycle * frames_in_cycle) + (age % cycle * frames_in_cycle / cycle);
}

JobHandle BrowserLoop::request_animation_frame(Callback callback) {
  const Slot slot =
      create_task(JobKind::animation_frame, {Source::frame_callbacks}, never, std::move(callback));
  jobs().append(frame_callbacks_, slot);
  request_rendering();
  return handle(slot);
}

void BrowserLoop::request_rendering() {
  if (frame_due_ != never || frame_queued_) return;
  const TimePoint now = read_clock();
  const std::int64_t beat = latest_opportunity(now);
  frame_due_ = opportunity(beat + 1);
  if (opportunity(beat) == frame_time_) return;

  // A beat that had no frame can still get one. A page at rest usually does, a loading one seldom.
  const TimePoint catch_up = std::min(now + compositor_round_trip, frame_due_);
  const Option soon{"the frame makes up for the last beat"};
  const Option later{"the frame waits for the next beat", frame_due_ - catch_up};
  if (beat > 0 ? !departs(ChoiceKind::frame_phase, soon, later)
               : departs(ChoiceKind::frame_phase, later, soon)) {
    frame_due_ = catch_up;
  }
}

void BrowserLoop::invalidate(Duration stage_cost, Callback paint) {
  stage_cost_ = stage_cost;
  paint_ = std::move(paint);
  if (!in_frame_callbacks_) request_rendering();
}

void BrowserLoop::animate(std::move_only_function<bool()> goes_on) {
  animation_ = std::move(goes_on);
  request_rendering();
}

void BrowserLoop::render_last() {
  if (!just_rendered_) request_rendering();
  run();
}

void BrowserLoop::queue_frame_if_due(TimePoint now) {
  if (now < frame_due_ || skips_frame(now)) return;
  const Slot slot = create_task(JobKind::rendering, rendering_queue(Priority::user_visible),
                                std::exchange(frame_due_, never), [this] { render(); });
  frame_queued_ = true;
  if (observer()) observer()->due(jobs()[slot].id);
  push(slot);
}

void BrowserLoop::favour_overdue_frame(TimePoint now) {
  const bool overdue = frame_hurried_ || now - last_frame_end_ >= longest_without_frame;
  if (frame_queued_ && (frame_answers_input_ || overdue))
    queues_.set_priority(rendering_queue(Priority::overdue_frame));
}

// After a click, Chromium runs nothing but more input until it has shown the result.
bool BrowserLoop::holds_tasks_for_frame() const {
  return frame_answers_input_ && !frame_queued_ && queued_inputs_ == 0;
}

void BrowserLoop::render() {
  frame_queued_ = false;
  frame_answers_input_ = frame_hurried_ = false;
  frame_time_ = opportunity(latest_opportunity(read_clock()));

  enter(Phase::frame_callbacks);
  running_frame_callbacks_ = std::exchange(frame_callbacks_, {});
  for (Slot slot = running_frame_callbacks_.head; observer() && slot != Slot::none;
       slot = jobs()[slot].next) {
    observer()->queued(jobs()[slot].id, Source::frame_callbacks);
  }
  in_frame_callbacks_ = true;
  while (!running_frame_callbacks_.empty() && !stopped()) {
    run_job(jobs().take(running_frame_callbacks_));
    checkpoint();
  }
  in_frame_callbacks_ = false;
  draw();
  if (animation_ && animation_()) request_rendering();

  last_frame_end_ = read_clock();
  animating_ = frame_due_ != never;
  idle_period_end_ = std::min(idle_period_end_, last_frame_end_);
}

void BrowserLoop::draw() {
  Callback paint = std::exchange(paint_, {});
  for (const Phase stage : {Phase::style, Phase::layout, Phase::paint}) {
    enter(stage);
    if (paint && stage_cost_ > 0ms) stall(read_clock() + stage_cost_);
  }
  if (paint) paint();
}

}  // namespace glassloop
