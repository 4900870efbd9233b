// libev has no post. Its cheapest way to have a callback run once is to feed a watcher an event.
// It keeps no order among those, nor among timers that are due at the same time.
#include <ev.h>

#include "mailbox.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

class Libev {
 public:
  Libev(const Setup& setup, Tally& tally) : clock_(setup.clock), timers_(setup.handles) {
    for (ev_timer& timer : timers_) {
      ev_init(&timer, count);
      timer.data = &tally;
    }
    ev_async_init(&async_, deliver);
    async_.data = &mailbox_;
    ev_async_start(loop_, &async_);
    release();
  }
  ~Libev() { ev_loop_destroy(loop_); }

  void arm(std::size_t index, Milliseconds delay) {
    if (clock_ == Clock::fresh) ev_now_update(loop_);
    ev_timer_set(&timers_[index], seconds(delay), 0);
    ev_timer_start(loop_, &timers_[index]);
  }
  // The manual's quick way, which moves the timer within the heap.
  void rearm(std::size_t index, Milliseconds delay) {
    if (clock_ == Clock::fresh) ev_now_update(loop_);
    timers_[index].repeat = seconds(delay);
    ev_timer_again(loop_, &timers_[index]);
  }
  void post(std::size_t index) { ev_feed_event(loop_, &timers_[index], EV_CUSTOM); }
  void post_from_any_thread(auto callback) {
    mailbox_.put(callback);
    ev_async_send(loop_, &async_);
  }

  void turn() { ev_run(loop_, EVRUN_NOWAIT); }
  void run() { ev_run(loop_, 0); }
  void hold() { ev_ref(loop_); }
  void release() { ev_unref(loop_); }

 private:
  static double seconds(Milliseconds delay) { return static_cast<double>(delay.count()) * 1e-3; }
  static void count(struct ev_loop* /*loop*/, ev_timer* timer, int /*events*/) {
    static_cast<Tally*>(timer->data)->count();
  }
  static void deliver(struct ev_loop* /*loop*/, ev_async* async, int /*events*/) {
    static_cast<Mailbox*>(async->data)->deliver();
  }

  Clock clock_;
  struct ev_loop* loop_ = ev_loop_new(EVFLAG_AUTO);
  std::vector<ev_timer> timers_;
  ev_async async_{};
  Mailbox mailbox_;
};

const bool entered = enter<Libev>("libev");

}  // namespace
}  // namespace bench
