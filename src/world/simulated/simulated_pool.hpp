#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "world/script_world.hpp"
#include "world/work.hpp"

namespace glassloop {

class SimulatedDisk;

/// The thread pool of a simulated run, which all its agents share. It has no threads: whichever
/// agent next polls or calls on the disk first does the steps whose time has come.
///
/// A job takes effect step by step, and then reports. Usually all that happens at one moment,
/// `latency` after it was asked for, and so in the order of asking. The Chooser can move each part.
class SimulatedPool {
 public:
  static constexpr std::chrono::microseconds latency{100};

  explicit SimulatedPool(SimulatedDisk& disk) : disk_(&disk) {}

  [[nodiscard]] std::unique_ptr<WorkQueue> open_queue(ScriptWorld& world, NodeLoop& loop,
                                                      Printer printer);
  /// Makes the changes that one agent has asked for, with no report.
  void run_out(const ScriptWorld& world);

 private:
  class Queue;

  struct Departure {
    ChoiceKind kind;
    std::uint64_t nth;
  };

  struct Job {
    std::shared_ptr<Work> work;
    Queue* owner;  // null once its agent has gone
    JobHandle request;
    TimePoint time;           // of its next step, or of its report
    TimePoint alarm = never;  // the loop must wake for this timer first
    Duration late{};
    std::string_view step;  // empty for the first
    bool done = false;
    bool gave_way = false;       // it is held back, and nothing has happened since
    bool awaits_change = false;  // it goes on before its time if the disk changes
    std::vector<Departure> untold;
    std::string passed_by;  // what went ahead of it while it was held back
    bool passed_by_change = false;
  };

  /// What the agent that moves the pool on is about to do.
  struct Moment {
    Queue* actor;
    TimePoint now;
    const Work* call;  // null in the poll phase
  };

  void add(Job job);
  void forget(const Queue& owner);
  [[nodiscard]] TimePoint next_event(TimePoint now) const;
  void catch_up(const Moment& moment);
  void place(Job job, bool first_of_its_time);
  void take_step(const Moment& moment);
  void report(const Moment& moment);

  // pool_choices.cpp
  std::size_t choose(const Moment& moment, const Choice& choice, Departure& departure);
  void choose_order(const Moment& moment);
  bool choose_delay(const Moment& moment);
  bool choose_early(const Moment& moment);
  void bring_forward(std::size_t index, TimePoint time);
  void note_change(const Work& work, TimePoint time);
  void note_passing(const Work& work, bool changed);
  static void tell(const Moment& moment, Job& job);

  SimulatedDisk* disk_;
  std::vector<Job> running_;  // in order of time
  std::deque<Job> waiting_;
  std::uint64_t revision_ = 0;  // the disk's, before the latest step
  std::size_t queues_ = 0;
  std::array<std::uint64_t, choice_kind_count> choices_{};
};

}  // namespace glassloop
