// libuv has no post. Its cheapest way to have a callback run once is an idle handle.
#include <uv.h>

#include "mailbox.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

class Libuv {
 public:
  Libuv(const Setup& setup, Tally& tally)
      : clock_(setup.clock), timers_(setup.handles), idlers_(setup.handles) {
    uv_loop_init(&loop_);
    loop_.data = &tally;
    for (uv_timer_t& timer : timers_) uv_timer_init(&loop_, &timer);
    for (uv_idle_t& idler : idlers_) uv_idle_init(&loop_, &idler);
    uv_async_init(&loop_, &async_,
                  [](uv_async_t* async) { static_cast<Mailbox*>(async->data)->deliver(); });
    async_.data = &mailbox_;
    release();
  }
  ~Libuv() {
    uv_walk(&loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    run();
    uv_loop_close(&loop_);
  }

  void arm(std::size_t index, Milliseconds delay) {
    if (clock_ == Clock::fresh) uv_update_time(&loop_);
    uv_timer_start(
        &timers_[index], [](uv_timer_t* timer) { count(timer->loop); },
        static_cast<std::uint64_t>(delay.count()), 0);
  }
  void rearm(std::size_t index, Milliseconds delay) { arm(index, delay); }
  void post(std::size_t index) {
    uv_idle_start(&idlers_[index], [](uv_idle_t* idler) {
      uv_idle_stop(idler);
      count(idler->loop);
    });
  }
  void post_from_any_thread(auto callback) {
    mailbox_.put(callback);
    uv_async_send(&async_);
  }

  void turn() { uv_run(&loop_, UV_RUN_NOWAIT); }
  void run() { uv_run(&loop_, UV_RUN_DEFAULT); }
  void hold() { uv_ref(reinterpret_cast<uv_handle_t*>(&async_)); }
  void release() { uv_unref(reinterpret_cast<uv_handle_t*>(&async_)); }

 private:
  static void count(uv_loop_t* loop) { static_cast<Tally*>(loop->data)->count(); }

  Clock clock_;
  uv_loop_t loop_{};
  std::vector<uv_timer_t> timers_;
  std::vector<uv_idle_t> idlers_;
  uv_async_t async_{};
  Mailbox mailbox_;
};

const bool entered = enter<Libuv>("libuv");

}  // namespace
}  // namespace bench
