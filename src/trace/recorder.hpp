#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/output.hpp"
#include "glassloop/loop.hpp"
#include "glassloop/observer.hpp"
#include "trace/event_log.hpp"
#include "trace/findings.hpp"
#include "trace/live_jobs.hpp"

namespace glassloop::trace {

/// What was left out of a trace since its last event.
struct Folded {
  std::int64_t repeats = 0;  ///< Of the statement that ran most often.
  PlaceId first = 0;
  PlaceId last = 0;
};

/// What the Recorder asks of the running script.
class ScriptView {
 public:
  /// The innermost place in the user's own code, or 0. It takes microseconds.
  virtual PlaceId locate() = 0;
  /// Something has happened that the queueing of a microtask can be dated by.
  virtual void mark() = 0;
  virtual Folded take_folded_statements() = 0;

 protected:
  ~ScriptView() = default;
};

/// Turns what it hears into events, and folds repetition: a job is *listed* only until its line
/// has made enough of its kind, or on the real clock while jobs come slowly enough. The others are
/// counted. One of those that then does something new is listed late, under its true dates.
class Recorder final : public Observer {
 public:
  struct Options {
    bool browser;
    bool simulated;
    /// How often one statement, or one line's jobs or output, is listed in a simulated run.
    std::int32_t repeats;
    /// Output that contains this is listed even in a folded stretch.
    std::string wanted_output;
    /// How many frames are listed, if that is more than `repeats`.
    std::int32_t frames;
  };

  /// The moment just before a microtask was queued.
  struct Mark {
    Date date;
    JobId cause = JobId::none;
    PlaceId place = 0;
  };

  Recorder(const World& world, EventSink& sink, const Options& options);

  void set_view(ScriptView* view) { view_ = view; }
  [[nodiscard]] const Options& options() const { return options_; }
  EventLog& log() { return log_; }
  Findings& findings() { return findings_; }

  void created(const NewJob& job) override;
  void clamped(JobId job) override;
  void due(JobId job) override;
  void queued(JobId job, Source source) override;
  void started(JobId job) override;
  void finished(JobId job, Completion completion) override;
  void cancelled(JobId job) override;
  Whence where() override { return Whence{locate()}; }
  void entered(Phase phase) override;
  void sleeping(TimePoint deadline) override;

  /// Describes the next microtask that the loop will announce, which is only when it starts.
  void expect_microtask(const char* role, PlaceId place, const Mark& queued_after);
  [[nodiscard]] Mark here() const;

  /// Where the script is. When looking would cost too much, where it was at the last look.
  PlaceId locate();
  void statement(Event&& event);
  void output(Output::Stream stream, std::string_view text);
  void error(bool rejected, const std::string& text, PlaceId place);
  /// `type` is `sent` or `received`.
  void message(EventType type, std::int64_t id);
  void painted(std::string html);
  void note(std::string text) { log_.add({.type = EventType::note, .texts = {std::move(text)}}); }
  /// Whether the trace has reached its greatest length, so that all the rest is folded.
  [[nodiscard]] bool full() const { return full_; }
  [[nodiscard]] std::uint64_t jobs_started() const { return jobs_started_; }
  /// Whether the last locate() really looked.
  [[nodiscard]] bool looked() const { return looked_; }
  /// The last timer that the running job has set, if any.
  [[nodiscard]] JobId timer_just_set() const {
    return last_timer_.second == jobs_started_ ? last_timer_.first : JobId::none;
  }
  [[nodiscard]] bool is_live(JobId job) { return job != JobId::none && live_.find(job) != nullptr; }
  /// Real time has passed, which buys more looks at a real run.
  void time_passed(int ticks);

  /// Call while the loop still exists, and then end().
  void close(const Loop& loop, bool stopped);
  void end(std::string cause, int status, std::string message);

 private:
  /// The queues by Source, then the jobs that count down, then those that wait for something else.
  static constexpr std::size_t counting_lane = std::to_underlying(Source::microtasks) + 1;
  static constexpr std::size_t waiting_lane = counting_lane + 1;

  static constexpr std::int64_t most_looks = 10'000;

  struct Record {
    Date created;
    Date queued;
    TimePoint deadline = never;
    JobId cause = JobId::none;  // the nearest listed ancestor
    const char* role = nullptr;
    PlaceId place = 0;
    std::int32_t delay = 0;
    JobKind kind{};
    Source source{};
    std::uint8_t lane = waiting_lane;
    bool listed = false;
    bool indirect = false;  // unlisted jobs lie between it and `cause`
    bool clamped = false;
    bool next_beat = false;
    bool off_thread = false;
  };
  struct Running {
    JobId id;
    Record* record;
    TimePoint start;
  };

  void microtask_created(JobId id, Record& record);
  bool afford_look();
  bool earns_listing(std::uint8_t kind, PlaceId place);
  void add(Event&& event);
  void write_fold();
  void write_creation(JobId id, const Record& record, const Date& date, bool late);
  void list_late(JobId id, Record& record);
  void list_running();
  void write_start(const Running& job);
  void move(Record& record, std::size_t lane);
  void report_holders(const Loop& loop);

  EventLog log_;
  Options options_;
  Findings findings_;
  ScriptView* view_ = nullptr;

  LiveJobs<Record> live_;
  std::vector<Running> running_;
  std::int64_t waiting_ = 0;
  std::uint64_t jobs_started_ = 0;
  std::pair<JobId, std::uint64_t> last_timer_;
  TimePoint task_start_;
  Findings::Job last_task_{};
  Phase phase_{};
  bool phase_written_ = true;

  std::unordered_set<std::string> labels_;
  const char* next_role_ = nullptr;
  PlaceId next_place_ = 0;
  Mark next_mark_;

  PlaceId last_place_ = 0;
  bool looked_ = false;  // whether last_place_ is where the script is now
  std::int64_t looks_left_ = most_looks;
  std::unordered_map<std::uint64_t, std::int32_t> listings_;
  bool full_ = false;
  std::size_t output_bytes_ = 0;
  std::int64_t output_dropped_ = 0;

  std::int64_t folded_jobs_ = 0;
  PlaceId folded_place_ = 0;
  std::array<std::int64_t, waiting_lane + 1> unlisted_{};
  std::array<std::int64_t, waiting_lane + 1> unlisted_written_{};
};

}  // namespace glassloop::trace
