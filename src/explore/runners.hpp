#pragma once

#include <sys/types.h>

#include <deque>
#include <expected>
#include <functional>
#include <list>
#include <system_error>

#include "explore/trial.hpp"

namespace glassloop::explore {

/// Child processes that do a search's runs. One that dies is replaced, and its run has crashed.
/// They are forked, so this process must have no other thread, and must not have started V8.
class Runners {
 public:
  /// A child has the subject as it was when it started. Call restart() after changing it.
  Runners(const Subject& subject, std::size_t most) : subject_(&subject), most_(most) {}
  Runners(const Runners&) = delete;
  Runners& operator=(const Runners&) = delete;
  ~Runners() { restart(); }

  void submit(Plan plan) { tickets_.push_back({std::move(plan)}); }
  /// How many have been submitted and not taken.
  [[nodiscard]] std::size_t pending() const { return tickets_.size(); }
  /// The trial of the oldest plan, whichever ends first. It asks `waits` about twenty times a
  /// second, and fails with `operation_canceled` if that says no.
  std::expected<Trial, std::error_code> take(const std::function<bool()>& waits);

  /// Drops what is pending.
  void abandon();
  void restart();

 private:
  struct Ticket {
    Plan plan;
    std::optional<Trial> trial;
  };
  struct Child {
    pid_t process;
    int socket;
    std::deque<Ticket*> tickets;
  };

  std::error_code hand_out();
  std::error_code start_child();
  /// Returns false if it has died.
  bool hear(Child& child);
  /// Gives its status.
  static int end(const Child& child);

  const Subject* subject_;
  std::size_t most_;
  std::list<Child> children_;
  std::deque<Ticket> tickets_;
  std::size_t handed_out_ = 0;
  std::deque<Ticket*> orphans_;  // of a child that died before it came to them
};

}  // namespace glassloop::explore
