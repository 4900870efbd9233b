// A trace's events, gathered into the jobs and steps that people read.
#pragma once

#include <cstddef>
#include <expected>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "trace/event.hpp"
#include "trace/event_log.hpp"

namespace glassloop::trace {

using glassloop::name;

struct Job {
  JobId id = JobId::none;
  std::string_view kind;
  std::string_view role;
  std::string_view queue;
  JobId cause = JobId::none;
  /// The task during which it was made, that task's microtasks included.
  JobId made_in = JobId::none;
  PlaceId place = 0;
  /// The first of the user's functions that it called.
  PlaceId callee = 0;
  Milliseconds delay{};
  TimePoint created;
  std::optional<TimePoint> due;
  std::optional<TimePoint> queued;
  std::optional<TimePoint> started;
  std::optional<TimePoint> finished;
  std::optional<TimePoint> cancelled;
  bool threw = false;
  /// It ran a statement of the user's, or printed.
  bool acted = false;
  bool clamped = false;
  bool listed_late = false;
  bool indirect_cause = false;
  bool next_beat = false;
  /// The thread pool works on it until it is queued.
  bool off_thread = false;
  /// It has nothing to do with the user's code, as a `load` event that nobody listens to.
  bool internal = true;

  [[nodiscard]] bool is(JobKind other) const { return kind == name(other); }
  [[nodiscard]] bool is_micro() const { return is(JobKind::microtask) || is(JobKind::tick); }
  [[nodiscard]] bool is_timer() const { return is(JobKind::timeout) || is(JobKind::interval); }
};

struct Step {
  enum class Type : std::uint8_t { start, call, statement, effect, wait, fold, end };

  Type type;
  TimePoint time;
  JobId job = JobId::none;
  PlaceId place = 0;
  StackId callers = 0;
  /// The event that opens it. The machine's state at a step is that before the next one's.
  const Event* event = nullptr;
  /// What it printed, threw, scheduled or cancelled.
  std::vector<const Event*> effects;
  /// For a start: the job that began before it.
  JobId follows = JobId::none;
  /// For a start: how long the loop had slept.
  Duration slept{};
  /// For a start: a waiting job that the real host could have run first.
  JobId rival = JobId::none;
};

inline std::string_view name(Step::Type type) {
  constexpr std::array names{"start", "call", "statement", "effect", "wait", "fold", "end"};
  return names.at(std::to_underlying(type));
}

/// It points into its Trace, which must outlive it.
struct Story {
  struct File {
    std::string_view name;
    std::string_view text;
    std::vector<std::string_view> lines;
  };

  /// Where a message from another agent was posted.
  struct Sender {
    std::uint32_t agent;
    JobId job;
    TimePoint time;
    std::string_view file;
    int line;
  };

  const Trace* trace = nullptr;
  std::vector<File> files;
  std::vector<Place> places;
  std::vector<std::pair<StackId, PlaceId>> stacks;
  std::map<JobId, Job> jobs;
  std::vector<Step> steps;
  /// By kind, and then in order of time.
  std::vector<const Event*> findings;
  std::vector<std::string> notes;
  std::vector<std::string> console;
  std::vector<std::string> errors;
  /// Null if the recording breaks off.
  const Event* end = nullptr;

  /// By the job that took the message.
  std::map<JobId, Sender> senders;
  /// The agent that took each message sent from here.
  std::map<std::int64_t, std::uint32_t> receivers;
  /// Only the main lane has these: the other lanes, and when they printed each line of `console`.
  std::vector<Story> workers;
  std::vector<TimePoint> worker_lines;

  [[nodiscard]] bool browser() const { return trace->header.host == "browser"; }
  /// Place 0 is nowhere, with line 0.
  [[nodiscard]] const Place& place(PlaceId id) const { return places.at(id); }
  [[nodiscard]] const File& file(PlaceId id) const { return files.at(place(id).file); }
  [[nodiscard]] const Job& job(JobId id) const { return jobs.at(id); }
  /// The text of a place's line, or nothing.
  [[nodiscard]] std::string_view source_line(PlaceId id) const;
  /// "line 4", or "line 4 of util.js" for any file but the first.
  [[nodiscard]] std::string line_of(PlaceId id) const;
};

/// The events must be in order. The error says how the trace contradicts itself.
std::expected<Story, std::string> tell(const Trace& trace);

std::vector<std::string> lines_of(std::string_view text);

/// The events that are findings, with only the last of those that replace each other.
std::vector<const Event*> latest_findings(const std::vector<Event>& events);

}  // namespace glassloop::trace
