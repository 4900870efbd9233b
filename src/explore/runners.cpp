#include "explore/runners.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <format>

#include "engine/platform.hpp"
#include "explore/wire.hpp"
#include "world/simulated/recorded_input.hpp"

namespace glassloop::explore {

namespace {

constexpr int stuck_status = 124;
constexpr int fatal_status = 125;
// A child has its next plan at hand, so that it never waits for the parent.
constexpr std::size_t plans_per_child = 3;

std::error_code last_error() { return {errno, std::generic_category()}; }

template <typename Transfer>
bool move_all(std::span<char> bytes, Transfer transfer) {
  while (!bytes.empty()) {
    const ssize_t count = transfer(bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

// A message is its size and then its bytes.
bool send_message(int socket, auto& value) {
  std::size_t size = 0;
  wire::Writer writer;
  writer(size, value);
  size = writer.text.size() - sizeof size;
  std::memcpy(writer.text.data(), &size, sizeof size);
  return move_all(writer.text, [&](char* data, std::size_t count) {
    return ::send(socket, data, count, MSG_NOSIGNAL);
  });
}

bool receive_message(int socket, auto& value) {
  const auto read = [&](char* data, std::size_t count) { return ::read(socket, data, count); };
  std::size_t size = 0;
  if (!move_all({reinterpret_cast<char*>(&size), sizeof size}, read)) return false;
  std::string text(size, '\0');
  if (!move_all(text, read)) return false;
  wire::Reader{text}(value);
  return true;
}

// A terminal's Ctrl-C goes to every process of the group, and is the parent's to answer.
[[noreturn]] void serve(Subject subject, int socket, pid_t parent) {
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != parent) ::_exit(1);
  std::ignore = std::signal(SIGINT, SIG_IGN);
  std::ignore = std::signal(SIGTERM, SIG_IGN);
  std::ignore = std::signal(SIGTRAP, [](int) { ::_exit(fatal_status); });
  set_fatal_error_handler([](std::string_view) { ::_exit(fatal_status); });
  // V8 prints its last words there. The descriptor stays, for scripts to look at.
  // NOLINTNEXTLINE(cppcoreguidelines-owning-memory)
  if (FILE* nowhere = std::fopen("/dev/null", "we")) stderr = nowhere;
  subject.limits.when_stuck = [] { ::_exit(stuck_status); };

  tune_for_many_runs();
  Laboratory laboratory(subject);
  for (Plan plan; receive_message(socket, plan); plan = {}) {
    Trial trial = laboratory.run(plan);
    if (!send_message(socket, trial)) break;
  }
  ::_exit(0);
}

Trial fatal_trial(const Plan& plan, int status) {
  using End = Outcome::End;
  const int exit = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  Outcome outcome{.end = End::crashed,
                  .exit = exit,
                  .cause = std::format("the run crashed, with status {}", exit)};
  if (exit == stuck_status) {
    outcome.end = End::starved;
    outcome.cause = "starvation: a call that cannot be interrupted did not end in time";
  } else if (exit == fatal_status) {
    outcome.end = End::out_of_memory;
    outcome.cause = "the JavaScript engine cannot go on, for want of memory";
  }
  return {.outcome = outcome,
          .key = key_of(outcome),
          .course = {.taken = plan.departures,
                     .offers_before = std::vector<std::size_t>(plan.departures.size()),
                     .has_all_offers = false}};
}

}  // namespace

std::expected<Trial, std::error_code> Runners::take(const std::function<bool()>& waits) {
  constexpr int glance_ms = 50;
  for (std::vector<pollfd> sockets;; sockets.clear()) {
    if (!waits()) return std::unexpected(std::make_error_code(std::errc::operation_canceled));
    if (const std::error_code error = hand_out()) return std::unexpected(error);
    if (std::optional<Trial> trial = std::move(tickets_.front().trial)) {
      tickets_.pop_front();
      --handed_out_;
      return std::move(*trial);
    }
    for (const Child& child : children_) sockets.push_back({child.socket, POLLIN, 0});
    ::poll(sockets.data(), sockets.size(), glance_ms);
    auto child = children_.begin();
    for (const pollfd& socket : sockets)
      child = socket.revents == 0 || hear(*child) ? std::next(child) : children_.erase(child);
  }
}

std::error_code Runners::hand_out() {
  const auto load = [](const Child& child) { return child.tickets.size(); };
  while (!orphans_.empty() || handed_out_ < tickets_.size()) {
    auto child = std::ranges::min_element(children_, {}, load);
    if (child == children_.end() || (load(*child) > 0 && children_.size() < most_)) {
      const std::error_code error = start_child();
      if (error && children_.empty()) return error;
      if (error) most_ = children_.size();
      continue;
    }
    if (load(*child) >= plans_per_child) break;
    child->tickets.push_back(orphans_.empty() ? &tickets_[handed_out_++] : orphans_.front());
    if (!orphans_.empty()) orphans_.pop_front();
    // If it has died, the next poll says so.
    send_message(child->socket, child->tickets.back()->plan);
  }
  return {};
}

std::error_code Runners::start_child() {
  if (subject_->script.input) subject_->script.input->share();
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return last_error();
  const pid_t parent = ::getpid();
  const pid_t process = ::fork();
  const std::error_code error = last_error();
  if (process == 0) {
    for (const Child& other : children_) ::close(other.socket);
    ::close(ends[0]);
    serve(*subject_, ends[1], parent);
  }
  ::close(ends[1]);
  if (process < 0) {
    ::close(ends[0]);
    return error;
  }
  children_.push_back({process, ends[0]});
  return {};
}

bool Runners::hear(Child& child) {
  Trial trial;
  const bool alive = receive_message(child.socket, trial);
  const int status = alive ? 0 : end(child);
  if (child.tickets.empty()) return alive;
  Ticket& ticket = *child.tickets.front();
  child.tickets.pop_front();
  ticket.trial = alive ? std::move(trial) : fatal_trial(ticket.plan, status);
  if (!alive) orphans_.append_range(child.tickets);
  return alive;
}

int Runners::end(const Child& child) {
  ::kill(child.process, SIGKILL);
  ::close(child.socket);
  int status = 0;
  while (::waitpid(child.process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

void Runners::abandon() {
  children_.remove_if([](const Child& child) {
    if (!child.tickets.empty()) end(child);
    return !child.tickets.empty();
  });
  tickets_.clear();
  orphans_.clear();
  handed_out_ = 0;
}

void Runners::restart() {
  for (const Child& child : std::exchange(children_, {})) end(child);
  abandon();
}

}  // namespace glassloop::explore
