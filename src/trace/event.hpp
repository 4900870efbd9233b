// A trace is a list of events. docs/trace-format.md describes each.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "glassloop/job.hpp"
#include "glassloop/time.hpp"

namespace glassloop::trace {

/// Files, places and stacks are numbered from 1 in the order that they are defined. 0 is none.
using FileId = std::uint32_t;
using PlaceId = std::uint32_t;
using StackId = std::uint32_t;

enum class EventType : std::uint8_t {
  file,
  place,
  stack,
  created,
  clamped,
  due,
  queued,
  started,
  finished,
  cancelled,
  phase,
  sleep,
  statement,
  call,
  output,
  error,
  fold,
  unlisted,
  finding,
  note,
  end,
  paint,
  sent,
  received,
  choice,
};

/// What the fields mean depends on the type; `layouts` in trace_file.cpp names them.
struct Event {
  EventType type{};
  /// Orders the events. What is learned late, such as when a microtask was queued, has the number
  /// of the event that it followed, and comes after that one.
  std::uint64_t order = 0;
  TimePoint time;
  JobId job = JobId::none;
  PlaceId place = 0;
  /// Whose lane it is in: 0, or a worker's id. Each lane numbers everything for itself.
  std::uint32_t agent = 0;
  std::array<std::int64_t, 4> numbers{};
  std::array<std::string, 3> texts;
};

struct Header {
  std::string host;
  std::string script;
  bool simulated = false;
  bool statements = false;
  /// It was written while the script ran, and so may break off.
  bool streamed = false;
  std::string schedule;
};

struct Trace {
  Header header;
  std::vector<Event> events;
  std::uint32_t agent = 0;
  /// The other lanes, once the events have been sorted.
  std::vector<Trace> workers;
};

class EventSink {
 public:
  EventSink() = default;
  EventSink(const EventSink&) = delete;
  EventSink& operator=(const EventSink&) = delete;
  virtual ~EventSink() = default;

  virtual void add(Event&& event) = 0;
  /// A good moment to write out what has been added.
  virtual void flush() {}
};

/// What a microtask is for, as the `role` of its `created` event.
namespace role {
inline constexpr const char* await = "await";
inline constexpr const char* then = "then";
inline constexpr const char* thenable = "thenable";
inline constexpr const char* callback = "queueMicrotask";
inline constexpr const char* module = "module";
inline constexpr const char* mutation = "mutation";
inline constexpr const char* built_in = "built-in";
}  // namespace role

/// The flags of a `created` event.
inline constexpr std::int64_t listed_late = 1;
inline constexpr std::int64_t indirect_cause = 2;
inline constexpr std::int64_t next_beat = 4;
inline constexpr std::int64_t off_thread = 8;

/// Where a job is while its time runs, as the name of a queue.
inline constexpr const char* counting = "counting";

}  // namespace glassloop::trace
