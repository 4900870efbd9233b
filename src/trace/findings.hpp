#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "trace/event_log.hpp"

namespace glassloop::trace {

inline constexpr std::array<std::string_view, 9> finding_kinds{
    "long-task",           "late-timer",  "starvation",  "dropped-frames", "slow-input",
    "unhandled-rejection", "stuck-await", "never-exits", "deadlock"};

/// Finds what went wrong, as the run goes. It hears of every job, folded or not, and keeps only
/// the latest, so it can follow a run of any length. Each finding is a `finding` event, which a
/// later one of the same kind and place replaces.
class Findings {
 public:
  /// A task that takes longer, with its microtasks and ticks, is long.
  static constexpr Milliseconds long_task{50};

  struct Job {
    JobKind kind;
    PlaceId place;
  };

  /// `overhead` is what watching adds to each microtask, which is not held against the script.
  Findings(EventLog& log, bool browser, Duration overhead)
      : log_(&log), browser_(browser), overhead_(overhead) {}

  void task_started(const Job& task, TimePoint now);
  void microtask_started(const Job& job) {
    ++busy_.microtasks;
    busy_.ticks += job.kind == JobKind::tick ? 1 : 0;
    if (job.place != 0) busy_.last_microtask = job.place;
  }
  /// Call it after task_started().
  void timer_started(PlaceId place, Milliseconds delay, TimePoint due, TimePoint now);
  void click_started(TimePoint due, TimePoint now);
  void sleeping(TimePoint now) { end_busy_stretch(now, Next::sleep); }

  /// Returns whether this is a good moment for spun_at().
  bool clock_read() { return ++busy_.readings % readings_per_sample == 0; }
  void spun_at(Line line) { busy_.spin_samples.add(line, busy_.microtasks); }
  void blocked_at(PlaceId place, Duration time) {
    if (time * 2 > busy_.blocked) busy_.blocked_place = place;
    busy_.blocked += time;
  }
  /// Where the script was at an arbitrary moment of real time.
  void sampled_at(Line line) { busy_.time_samples.add(line, busy_.microtasks); }

  void unhandled_rejection(PlaceId place, const std::string& reason);
  /// Unless `exact`, the place is that of an earlier look at the stack.
  void stuck_await(PlaceId place, std::int64_t count, bool exact);
  void never_exits(PlaceId place, std::string_view what, std::int64_t count);

  void deadlock(const std::string& who_waits);
  /// A worker is the right place for long work, and usually waits to be stopped.
  void judge_as_worker() { worker_ = true; }

  /// Ends the last task. `waiting` is the number of jobs that never ran. Returns whether the run
  /// was stopped inside a task or a chain of microtasks that would not end.
  bool end_run(TimePoint now, bool stopped, std::int64_t waiting);
  /// Clicks that were due and never handled, because the run was stopped in a task or a chain.
  void clicks_starved(std::int64_t count, TimePoint first_due, TimePoint now);
  /// Brings each finding's count up to date.
  void publish();

 private:
  static constexpr std::int64_t readings_per_sample = 4096;

  enum class Next : std::uint8_t { task, sleep, stopped };

  struct Samples {
    std::map<Line, int> lines;
    int total = 0;
    int most_in_one_job = 0;
    int in_this_job = 0;
    std::int64_t job = -1;

    void add(Line line, std::int64_t in_job);
  };
  /// A task with the microtasks and ticks that follow it, during which nothing else can run.
  struct Stretch {
    bool open = false;
    Job task{};
    TimePoint start;
    std::int64_t microtasks = 0;
    std::int64_t ticks = 0;
    PlaceId last_microtask = 0;
    std::int64_t readings = 0;
    Duration blocked{};
    PlaceId blocked_place = 0;
    Samples spin_samples;
    Samples time_samples;
  };
  struct Culprit {
    TimePoint start;
    TimePoint end;
    std::string description;
    PlaceId place;
  };
  struct Finding {
    std::string message;
    std::string fix;
    Duration size{};
    std::int64_t count = 0;
    PlaceId place = 0;
  };
  using Key = std::tuple<std::string_view, FileId, int>;  // kind, file and line

  bool end_busy_stretch(TimePoint now, Next next);
  /// The long task or chain that took most of the time since `due`, or null.
  [[nodiscard]] const Culprit* culprit_since(TimePoint due) const;
  [[nodiscard]] bool blocks(Duration length) const { return busy_.blocked * 2 > length; }
  [[nodiscard]] bool spins(Duration length) const;
  [[nodiscard]] const Samples& samples(Duration length) const {
    return spins(length) ? busy_.spin_samples : busy_.time_samples;
  }
  [[nodiscard]] PlaceId busiest_place(Duration length) const;
  std::string report_long_task(PlaceId place, Duration length, bool endless);
  std::string report_starvation(PlaceId place, Duration length, bool endless);
  void report(std::string_view kind, PlaceId place, Finding finding);
  void emit(std::string_view kind, const Finding& finding);
  [[nodiscard]] Key key_of(std::string_view kind, PlaceId place) const;
  bool is_worst(std::string_view kind, PlaceId place, Duration size);

  EventLog* log_;
  bool browser_;
  bool worker_ = false;
  bool deadlocked_ = false;
  Duration overhead_;
  Stretch busy_;
  std::int64_t tasks_since_sleep_ = 0;
  std::int64_t waiting_at_end_ = 0;
  std::deque<Culprit> culprits_;
  std::map<Key, Finding> found_;
};

}  // namespace glassloop::trace
