#pragma once

#include <cstdint>
#include <string_view>

#include "glassloop/job.hpp"
#include "glassloop/time.hpp"

namespace glassloop {

/// Node's phases, then the stages of a browser's rendering task.
enum class Phase : std::uint8_t {
  timers,
  pending,
  idle_prepare,
  poll,
  check,
  close,
  frame_callbacks,
  style,
  layout,
  paint,
};

std::string_view name(Phase phase);

struct NewJob {
  JobId id;
  JobKind kind;
  JobId cause;             ///< The job that was running, if any.
  TimePoint deadline;      ///< When it falls due; `never` for a job that does not count down.
  bool next_beat = false;  ///< Its cause is the previous beat of the same interval.
  Label label{};
};

/// Hears the life of every job: created, due (if it has a deadline), queued, started and finished,
/// or cancelled at any point before it starts. Jobs nest: frame callbacks run inside a rendering
/// task. An observer may read World::now(), and must not change the loop.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual void created(const NewJob& /*job*/) {}
  /// The loop has noticed that the deadline has passed, which may be long after it did.
  virtual void due(JobId /*job*/) {}
  virtual void queued(JobId /*job*/, Source /*source*/) {}
  virtual void started(JobId /*job*/) {}
  virtual void finished(JobId /*job*/, Completion /*completion*/) {}
  virtual void cancelled(JobId /*job*/) {}

  /// The browser has raised the delay of a timer just created, for being nested too deeply.
  virtual void clamped(JobId /*job*/) {}
  /// Names the place that the script has reached. The name comes back in a Label or a Hold.
  virtual Whence where() { return Whence::unknown; }
  virtual void entered(Phase /*phase*/) {}
  virtual void sleeping(TimePoint /*deadline*/) {}
};

}  // namespace glassloop
