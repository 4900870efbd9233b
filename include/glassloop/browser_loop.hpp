#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "glassloop/detail/indexed_heap.hpp"
#include "glassloop/detail/task_queues.hpp"
#include "glassloop/loop.hpp"

namespace glassloop {

/// A window's event loop, as Chromium runs it. A real one never ends; this one is alive while it
/// has something to do. https://html.spec.whatwg.org/multipage/webappapis.html#event-loops
class BrowserLoop final : public Loop {
 public:
  explicit BrowserLoop(const Seams& seams);

  void run() override;
  void turn(Wait wait) override;
  [[nodiscard]] bool alive() const override;
  /// A microtask checkpoint, which ends by queueing the news of unhandled rejections.
  Completion checkpoint() override;

  /// Queues a task, at once or when `delay` has passed.
  JobHandle queue_task(JobKind kind, const Route& route, Duration delay = {},
                       Callback callback = {});
  /// Input that the user gives after `delay`. It goes ahead of every other task, and if a frame is
  /// wanted when it ends, so does that frame.
  JobHandle queue_input(Duration delay, Callback callback = {});
  /// Changes the priority of a group of tasks.
  void set_priority(const Route& route) { queues_.set_priority(route); }
  JobHandle post(JobKind kind, Callback callback) override;
  JobHandle post_delayed(Duration delay, Callback callback) override;

  JobHandle set_timeout(Milliseconds delay, Callback callback = {});
  JobHandle set_interval(Milliseconds period, Callback callback = {});

  JobHandle request_animation_frame(Callback callback = {});
  void request_rendering();
  /// The page has changed. In the next frame, or in the current one if its callbacks are running,
  /// style, layout and paint take `stage_cost` each, and then `paint` is called.
  void invalidate(Duration stage_cost, Callback paint);
  /// Draws on every beat, as a page with a CSS animation does, while `goes_on` says so after each.
  void animate(std::move_only_function<bool()> goes_on);
  /// For a loop that has emptied: draws one more frame, unless a frame was the last thing it did.
  void render_last();
  /// The timestamp that the callbacks of the current frame share.
  [[nodiscard]] TimePoint frame_time() const { return frame_time_; }

  /// A `timeout` above zero races the idle period.
  JobHandle request_idle_callback(Milliseconds timeout = {}, Callback callback = {});
  /// When the current idle period ends. Departs from the standard, as Chromium does: it is fixed
  /// when the period starts, and a timer set meanwhile does not bring it nearer.
  [[nodiscard]] TimePoint idle_deadline() const { return idle_period_end_; }
  /// Whether the running idle callback was started by its time-out.
  [[nodiscard]] bool idle_timed_out() const { return !in_idle_period_task_; }

 private:
  struct Countdown {
    std::size_t heap_index = 0;
    bool counting = false;
    std::uint8_t nesting = 0;
    bool precise = true;
    bool held_back = false;
    Duration period{};
    JobId first_id = JobId::none;  // breaks ties, over all the beats of an interval
  };
  struct Order {
    TimePoint latest;
    JobId id;
    auto operator<=>(const Order&) const = default;
  };
  struct HeapIndex {
    std::vector<Countdown>* countdowns;
    std::size_t& operator()(Slot slot) const {
      return (*countdowns)[detail::index_of(slot)].heap_index;
    }
  };

  void withdraw(Slot slot) override;
  void finishing(Slot slot) override;

  void queue_arrivals();
  void run_task(Slot slot);
  void sleep_until_arrival();
  TimePoint choose_late_wake_up();
  bool holds_back(Slot slot, TimePoint now);
  [[nodiscard]] Slot soonest() const;
  [[nodiscard]] TimePoint next_timer() const;
  [[nodiscard]] TimePoint next_arrival() const;

  JobHandle start_task(JobKind kind, const Route& route, Duration delay, bool precise,
                       Callback&& callback);
  Slot create_task(JobKind kind, const Route& route, TimePoint deadline, Callback&& callback);
  void dispatch(Slot slot);
  void push(Slot slot);
  void start_counting(Slot slot);
  void stop_counting(Slot slot);
  JobHandle set_timer(JobKind kind, Duration delay, Callback&& callback);
  void repeat(Slot slot);
  Countdown& countdown(Slot slot) { return countdowns_[detail::index_of(slot)]; }

  void queue_frame_if_due(TimePoint now);
  bool skips_frame(TimePoint now);
  void choose_first_frame(TimePoint now);
  void favour_overdue_frame(TimePoint now);
  [[nodiscard]] bool holds_tasks_for_frame() const;
  void render();
  void draw();
  [[nodiscard]] TimePoint opportunity(std::int64_t number) const;
  [[nodiscard]] std::int64_t latest_opportunity(TimePoint now) const;

  void queue_idle_callback();
  void start_idle_period(TimePoint now);
  void withdraw_idle_callback(Slot slot);
  [[nodiscard]] TimePoint next_idle_period() const;
  [[nodiscard]] bool has_idle_callbacks() const;

  detail::TaskQueues queues_;
  std::vector<Countdown> countdowns_;  // by slot
  detail::IndexedHeap<Order, Slot, HeapIndex> timers_;
  std::uint8_t nesting_ = 0;  // of the running task, microtasks included
  bool in_checkpoint_ = false;

  detail::JobList frame_callbacks_;
  detail::JobList running_frame_callbacks_;
  TimePoint first_opportunity_;
  TimePoint frame_due_ = never;
  bool frame_queued_ = false;
  bool just_rendered_ = false;
  bool animating_ = false;  // the last frame asked for another
  TimePoint frame_time_ = never;
  TimePoint last_frame_end_;
  bool in_frame_callbacks_ = false;
  Callback paint_;  // set while the page differs from what was last drawn
  std::move_only_function<bool()> animation_;
  Duration stage_cost_{};
  bool frame_settled_ = false;  // the Chooser has already moved the next frame
  bool frame_hurried_ = false;
  std::size_t queued_inputs_ = 0;
  TimePoint inputs_held_until_;
  bool frame_answers_input_ = false;

  detail::JobList idle_requests_;
  detail::JobList runnable_idle_callbacks_;
  TimePoint idle_period_end_;
  bool in_idle_period_task_ = false;
};

}  // namespace glassloop
