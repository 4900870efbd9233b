#include "world/real/reactor.hpp"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <unordered_map>

namespace glassloop {

namespace asio = boost::asio;
using Events = Network::Events;

// Asio's waits fire once, where libuv's epoll goes on reporting whatever is ready. So each watch is
// armed again before every poll, and is put in the place that the kernel would have kept for it.
class Reactor::State {
  friend class Reactor;
  using Descriptor = asio::posix::basic_stream_descriptor<asio::io_context::executor_type>;

  struct Watch {
    Descriptor descriptor;
    std::uint32_t token = 0;
    Events wanted{};
    Events armed{};
    Events found{};
    std::uint64_t rank = 0;  // counts up through all that has been reported
  };
  using Shared = std::shared_ptr<Watch>;

  void arm(const Shared& watch, bool Events::* event, Descriptor::wait_type type) {
    if (!(watch->wanted.*event) || std::exchange(watch->armed.*event, true)) return;
    // An error counts as ready: it is how Asio answers for a file, which always is.
    watch->descriptor.async_wait(type, [this, watch, event](const boost::system::error_code&) {
      watch->armed.*event = false;
      if (!watch->found) found_.push_back(watch);
      watch->found.*event = true;
    });
  }

  void await_signal() {
    signal_set_->async_wait([this](const boost::system::error_code& error, int number) {
      if (error) return;
      signals_.push_back(number);
      await_signal();
    });
  }

  asio::io_context context_{1};
  asio::executor_work_guard<asio::io_context::executor_type> guard_{context_.get_executor()};
  bool started_ = false;
  std::unordered_map<int, Shared> watches_;
  std::vector<Shared> unarmed_;
  std::vector<Shared> found_;
  std::uint64_t last_rank_ = 0;
  std::uint64_t rank_before_last_poll_ = 0;
  std::unique_ptr<asio::signal_set> signal_set_;
  std::vector<int> signals_;
};

Reactor::Reactor() : state_(std::make_unique<State>()) {}

Reactor::~Reactor() = default;

std::error_code Reactor::start() try {
  if (!state_->started_) const State::Descriptor makes_the_reactor(state_->context_);
  state_->started_ = true;
  return {};
} catch (const boost::system::system_error& failure) {
  return failure.code();
}

void Reactor::watch(int descriptor, Events events, std::uint32_t token) {
  State::Shared& watch = state_->watches_[descriptor];
  if (!watch) {
    watch = std::make_shared<State::Watch>(State::Descriptor(state_->context_));
    boost::system::error_code shows_when_it_is_used;
    std::ignore = watch->descriptor.assign(descriptor, shows_when_it_is_used);
  }
  watch->token = token;
  watch->wanted = events;
  state_->unarmed_.push_back(watch);
}

void Reactor::forget(int descriptor) {
  const auto entry = state_->watches_.extract(descriptor);
  if (!entry) return;
  entry.mapped()->wanted = {};
  entry.mapped()->descriptor.release();
}

std::error_code Reactor::watch_signal(int number, bool wanted) try {
  if (!state_->signal_set_) {
    state_->signal_set_ = std::make_unique<asio::signal_set>(state_->context_);
    state_->await_signal();
  }
  if (wanted) {
    state_->signal_set_->add(number, asio::signal_set::flags::restart);
  } else {
    state_->signal_set_->remove(number);
  }
  return {};
} catch (const boost::system::system_error& failure) {
  return failure.code();
}

bool Reactor::prepare() {
  for (const State::Shared& watch : state_->unarmed_) {
    state_->arm(watch, &Events::read, State::Descriptor::wait_read);
    state_->arm(watch, &Events::write, State::Descriptor::wait_write);
  }
  state_->unarmed_.clear();
  return !state_->found_.empty() || !state_->signals_.empty();
}

void Reactor::collect(std::vector<Network::Ready>& ready, std::vector<int>& signals) {
  State& state = *state_;
  ready.clear();
  state.context_.poll();
  const std::uint64_t before = std::exchange(state.rank_before_last_poll_, state.last_rank_);
  if (state.found_.size() > 1) {
    std::ranges::stable_sort(state.found_, {}, [&](const State::Shared& watch) {
      return watch->rank > before ? watch->rank : UINT64_MAX;
    });
  }
  for (State::Shared& watch : state.found_) {
    if (const Events events = std::exchange(watch->found, {}) & watch->wanted) {
      ready.push_back({watch->token, events});
      watch->rank = ++state.last_rank_;
      state.unarmed_.push_back(std::move(watch));
    }
  }
  state.found_.clear();
  signals.append_range(std::exchange(state.signals_, {}));
}

void Reactor::sleep(Duration time) {
  if (time == Duration::max()) {
    state_->context_.run_one();
  } else {
    state_->context_.run_one_for(time);
  }
}

void Reactor::wake() {
  asio::post(state_->context_, [] {});
}

}  // namespace glassloop
