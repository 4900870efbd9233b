#include "cli/interruption.hpp"

#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <csignal>

namespace glassloop {

namespace {

// A script that listens for the signal gets it, as it would if it were not being traced.
bool pass_to_script(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) return false;
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, number);
  pthread_kill(pthread_self(), number);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
  pthread_sigmask(SIG_BLOCK, &one, nullptr);
  return true;
}

}  // namespace

Interruption::Interruption() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  waiter_ = std::jthread([this, signals](const std::stop_token& finished) {
    std::chrono::steady_clock::time_point first;
    for (int number = 0; sigwait(&signals, &number) == 0 && !finished.stop_requested();) {
      if (pass_to_script(number)) continue;
      // `timeout` and terminals can deliver one signal twice: to the process and to its group.
      const auto now = std::chrono::steady_clock::now();
      if (signal_.exchange(number) == 0) first = now;
      if (now - first > std::chrono::milliseconds(200)) ::_exit(status());
      source_.request_stop();
    }
  });
}

Interruption::~Interruption() {
  waiter_.request_stop();
  pthread_kill(waiter_.native_handle(), SIGINT);
}

}  // namespace glassloop
