#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "glassloop/detail/timer_lists.hpp"
#include "glassloop/loop.hpp"
#include "glassloop/poller.hpp"

namespace glassloop {

/// The receiving end of a message channel. Ids count up, and poll visits ports in their order.
enum class PortId : std::uint32_t { none = 0 };

/// A thread pool that has no threads, and so needs the loop to move it on.
class SteppedPool {
 public:
  /// When it next has something to do. The loop does not sleep past that.
  [[nodiscard]] virtual TimePoint next_event() const = 0;
  /// Each poll phase calls these two. The first does what is due.
  virtual void catch_up() = 0;
  /// Finishes the requests that are done.
  virtual void deliver() = 0;

 protected:
  ~SteppedPool() = default;
};

/// The loop of Node 26 on libuv 1.52. https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
class NodeLoop final : public Loop {
 public:
  static constexpr Milliseconds longest_timer{0x7fff'ffff};

  explicit NodeLoop(const Seams& seams) : Loop(seams), timers_(jobs()) {}

  void run() override;
  void turn(Wait wait) override;
  [[nodiscard]] bool alive() const override;
  /// The drain: all ticks, all microtasks, and again until both are empty; then rejections.
  Completion checkpoint() override {
    return has_engine() || stopped() ? drain() : Completion::returned;
  }

  /// Runs each time the loop empties. Work that it adds postpones the end.
  void on_before_exit(Callback callback) { before_exit_ = std::move(callback); }

  /// `duration` is from 1 ms to `longest_timer`.
  JobHandle set_timeout(Milliseconds duration, Callback callback = {});
  JobHandle set_interval(Milliseconds duration, Callback callback = {});
  /// Starts a timer's count again, behind the others of `duration`.
  void refresh(JobHandle timer, Milliseconds duration);
  /// From a timer's own callback: sets how long until it runs again, or with zero that it does not.
  void set_repeat(JobHandle timer, Milliseconds duration);
  JobHandle set_immediate(Callback callback = {});
  /// An unreferenced timer or immediate runs only while something else keeps the loop alive.
  void set_referenced(JobHandle job, bool referenced);

  /// Tells the loop that the script printed. That is slow enough in Node to decide the best-known
  /// race, a top-level `setTimeout(f, 0)` against `setImmediate`.
  void printed();

  /// Runs in the poll phase, ahead of any port.
  JobHandle post(JobKind kind, Callback callback) override;
  JobHandle post_delayed(Duration delay, Callback callback) override;
  /// Runs in the pending phase, as an I/O result that was known at once does.
  JobHandle post_pending(Callback callback);
  /// Runs in the close phase, newest first.
  JobHandle post_close(Callback callback = {});

  /// Null takes it away, which must happen before it goes.
  void set_poller(Poller* poller) { poller_ = poller; }
  /// For the Poller: runs a job of the poll phase now, and the drain after it.
  Completion run_io(Callback callback);
  /// A job for the Engine whose work is being done off the loop's thread. It keeps the loop alive,
  /// and cannot be cancelled. `label` is for the Observer.
  JobHandle begin_request(std::string_view label);
  /// Queues it for the poll phase, ahead of any port.
  void finish_request(JobHandle request);
  void set_pool(SteppedPool* pool) { pool_ = pool; }
  /// When the next timer is due, referenced or not.
  [[nodiscard]] TimePoint alarm() const { return timers_.alarm(); }
  /// Whether nothing but a timer or a request could give the loop a job to run.
  [[nodiscard]] bool quiet() const;

  /// A new port is unreferenced and delivers nothing until it is started.
  PortId open_port();
  void set_port_started(PortId port, bool started);
  void set_port_referenced(PortId port, bool referenced);
  /// A job of JobKind::close tells of the other end's closing, and needs no started port.
  JobHandle post_to_port(PortId port, JobKind kind, Callback callback = {});
  /// Cancels the port's oldest job, for a script that takes a message itself.
  void skip_message(PortId port);
  /// Cancels what the port has not delivered. One that is delivering finishes its batch first.
  void close_port(PortId port);

 private:
  class TimerPass;
  class CheckPass;
  class PortVisit;

  struct Port {
    detail::JobList messages;
    std::size_t count = 0;
    bool started = false;
    bool signalled = false;
    bool closed = false;
    KeepAlive reference;
  };

  void withdraw(Slot slot) override;
  void finishing(Slot slot) override;

  [[nodiscard]] bool has_ready_jobs() const;
  [[gnu::noinline]] Completion drain();
  void run_timers();
  void run_pending();
  void poll(Wait wait);
  void run_immediates();
  bool pass_empty_phases();
  void run_close_callbacks();
  void run_each(detail::JobList& list);
  void sleep_until_alarm();

  /// `duration` is that of the timer which the reading starts, if it starts one.
  TimePoint read_milliseconds(std::optional<Milliseconds> duration = {});
  [[gnu::noinline]] TimePoint choose_millisecond(TimePoint now,
                                                 std::optional<Milliseconds> duration);
  [[nodiscard]] Duration margin(TimePoint now, std::optional<Milliseconds> duration) const;
  TimePoint choose_late_alarm(TimePoint now);
  void begin_slowly();
  JobHandle set_timer(JobKind kind, Milliseconds duration, Callback&& callback);
  void count_down(Slot slot, Milliseconds duration);
  void restart(Slot slot, TimePoint start, Milliseconds duration, JobId last_beat = JobId::none);
  [[gnu::noinline]] void announce_due(Slot slot);
  void withdraw_timer(Slot slot);

  Port* find(PortId port);
  void signal(PortId id, Port& port);
  void visit_ports();
  void withdraw_message(Slot slot);

  detail::TimerLists timers_;
  std::size_t referenced_timers_ = 0;
  Slot next_timer_ = Slot::none;  // found due, and waiting for the drain before it
  Milliseconds repeat_{};         // of the running timer
  TimePoint repeat_from_;         // just before its callback, so that an interval does not drift
  bool has_printed_ = false;
  bool has_begun_ = false;
  bool runs_on_ = false;                    // run() is turning, so no caller counts the turns
  std::optional<TimePoint> early_reading_;  // what pass_empty_phases() read for the timers phase
  TimePoint slow_beginning_;  // the millisecond that a printing entry script has usually reached

  detail::JobList immediates_;
  std::size_t referenced_immediates_ = 0;
  detail::JobList pending_;
  detail::JobList posted_;
  bool has_polled_ = false;
  Poller* poller_ = nullptr;
  std::size_t requests_ = 0;
  SteppedPool* pool_ = nullptr;
  bool has_set_immediate_ = false;
  detail::JobList closing_;
  detail::JobList taken_;  // the snapshot that the current phase is working through

  std::unordered_map<PortId, Port> ports_;
  std::pair<PortId, Port*> recent_port_;  // spares a message its several look-ups
  std::uint32_t last_port_ = 0;
  std::priority_queue<PortId, std::vector<PortId>, std::greater<>> signalled_;
  std::vector<PortId> signalled_too_late_;
  PortId visiting_ = PortId::none;

  Callback before_exit_;
};

}  // namespace glassloop
