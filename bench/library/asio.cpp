// Asio, with its locks off where one thread is all there is. It cannot move a timer: setting one
// again cancels its wait, whose handler then runs with an error.
#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "workloads.hpp"

namespace bench {
namespace {

namespace asio = boost::asio;

class Asio {
 public:
  Asio(const Setup& setup, Tally& tally)
      : clock_(setup.clock),
        context_(setup.threads ? 1 : BOOST_ASIO_CONCURRENCY_HINT_UNSAFE),
        tally_(&tally) {
    timers_.reserve(setup.handles);
    while (timers_.size() < setup.handles) timers_.emplace_back(context_);
  }

  void arm(std::size_t index, Milliseconds delay) {
    timers_[index].expires_at((clock_ == Clock::fresh ? Steady::now() : now_) + delay);
    timers_[index].async_wait([tally = tally_](const boost::system::error_code& error) {
      if (!error) tally->count();
    });
  }
  void rearm(std::size_t index, Milliseconds delay) { arm(index, delay); }
  void post(std::size_t /*index*/) {
    asio::post(context_, [tally = tally_] { tally->count(); });
  }
  void post_from_any_thread(auto callback) { asio::post(context_, callback); }

  void turn() {
    context_.poll();
    now_ = Steady::now();
  }
  void run() {
    context_.run();
    context_.restart();
    now_ = Steady::now();
  }
  void hold() { context_.get_executor().on_work_started(); }
  void release() { context_.get_executor().on_work_finished(); }

 private:
  using Steady = std::chrono::steady_clock;
  // Naming the executor spares each wait a type-erased one.
  using Timer = asio::basic_waitable_timer<Steady, asio::wait_traits<Steady>,
                                           asio::io_context::executor_type>;

  Clock clock_;
  Steady::time_point now_ = Steady::now();
  asio::io_context context_;
  std::vector<Timer> timers_;
  Tally* tally_;
};

const bool entered = enter<Asio>("Asio");

}  // namespace
}  // namespace bench
