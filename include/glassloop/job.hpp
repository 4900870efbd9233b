#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace glassloop {

/// Names one run of one job. Ids count up from 1 and are never reused, so each beat of an interval
/// has its own, and the same schedule gives the same ids.
enum class JobId : std::uint64_t { none = 0 };

/// Where the loop keeps a job. Slots are small and reused, so an engine can keep its side of each
/// job in an array under the same index.
enum class Slot : std::int32_t { none = -1 };

/// Refers to a job, over all the beats of an interval. Harmless once the job has gone.
struct JobHandle {
  Slot slot = Slot::none;
  std::uint32_t generation = 0;
};

/// The body of a C++ job. A job made with an empty Callback is the Engine's to run, by its Slot.
using Callback = std::move_only_function<void()>;

enum class JobKind : std::uint8_t {
  script,
  timeout,
  interval,
  immediate,
  tick,
  microtask,
  message,
  io,
  close,
  before_exit,
  exit,
  rendering,
  animation_frame,
  idle_callback,
  scheduler_task,
  event,
  input,
  module,
  worker_start,
  engine,
};

/// Where a job waits once it is ready: the HTML standard's task sources, then Node's queues.
enum class Source : std::uint8_t {
  timer,
  posted_message,
  port_message,
  dom_manipulation,
  networking,
  user_interaction,
  rendering,
  frame_callbacks,
  idle,
  scheduler,
  continuation,
  engine,
  pending,
  poll,
  check,
  close,
  ticks,
  microtasks,
};

/// An Observer's name for a place in a script.
enum class Whence : std::uint32_t { unknown = 0 };

/// Tells an Observer what a job is for, when its kind and its cause do not.
struct Label {
  std::string_view noun;            ///< Such as "socket data callback" or "readFile of a.txt".
  Whence whence = Whence::unknown;  ///< Where the script asked for it, if that was earlier.
  bool off_thread = false;          ///< The thread pool works on it until it is queued.
};

enum class Completion : std::uint8_t { returned, threw };

/// In words, such as "idle callback" or "posted messages".
std::string_view name(JobKind kind);
std::string_view name(Source source);

}  // namespace glassloop
