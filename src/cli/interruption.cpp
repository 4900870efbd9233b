#include "cli/interruption.hpp"

#include <pthread.h>
#include <unistd.h>

#include <csignal>

namespace glassloop {

Interruption::Interruption() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  waiter_ = std::jthread([this, signals](const std::stop_token& finished) {
    for (int number = 0; sigwait(&signals, &number) == 0 && !finished.stop_requested();) {
      if (signal_.exchange(number) != 0) ::_exit(status());
      source_.request_stop();
    }
  });
}

Interruption::~Interruption() {
  waiter_.request_stop();
  pthread_kill(waiter_.native_handle(), SIGINT);
}

}  // namespace glassloop
