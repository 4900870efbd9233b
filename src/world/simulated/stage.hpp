#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>

#include "glassloop/chooser.hpp"

namespace glassloop {

/// Lets simulated agents run one at a time. Each has a thread and a clock of its own, and the one
/// whose clock is furthest behind goes next, so their work overlaps in virtual time.
class Stage {
 public:
  struct Seat {
    TimePoint time;  ///< When it can next run.
    bool started = false;
    bool waiting = false;
    bool woken = false;
    std::condition_variable turn;
  };

  /// The first seat is the main agent's, and has the turn. No seat runs after `horizon`.
  explicit Stage(TimePoint horizon)
      : horizon_(horizon), running_(&seats_.emplace_back(TimePoint(), true)) {}

  Seat& first() { return seats_.front(); }
  Seat& add(TimePoint start, Chooser* chooser);

  /// When the earliest of the agents that are not running can run.
  [[nodiscard]] TimePoint rival() const { return rival_.load(std::memory_order_relaxed); }

  /// How long the Chooser puts the running agent aside, as it is about to use shared memory.
  Duration preemption(TimePoint now);

  // Those that give a time block until the seat has the turn, and say what time it is by then.
  TimePoint enter(Seat& seat);
  TimePoint yield(Seat& seat, TimePoint now);
  /// Gives `never` to the first seat if no agent can ever run again.
  TimePoint wait(Seat& seat, TimePoint now, TimePoint deadline);
  void leave(Seat& seat);

  /// Any thread may call it.
  void wake(Seat& seat);
  /// Gives an agent its next turn at once, though it is busy until later.
  void recall(Seat& seat);

 private:
  TimePoint pass(std::unique_lock<std::mutex>& lock, Seat& seat);
  void bring_forward(Seat& seat);
  bool holds_back(Seat& seat, const Seat& rival);
  void choose_next();
  Seat* earliest(const Seat* except);

  TimePoint horizon_;
  std::mutex mutex_;
  std::list<Seat> seats_;
  Seat* running_;
  Chooser* chooser_ = nullptr;
  std::atomic<TimePoint> rival_ = never;
};

}  // namespace glassloop
