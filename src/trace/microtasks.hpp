#pragma once

#include <v8.h>

#include <cstdint>
#include <deque>
#include <vector>

#include "engine/realm.hpp"
#include "trace/recorder.hpp"
#include "trace/stacks.hpp"

namespace glassloop::trace {

/// Makes V8's microtasks jobs of the trace. Promise hooks tell when one starts and ends, but not
/// when it was queued. So at each event a marker goes into the same queue: a microtask was queued
/// after the last marker that ran before it.
class Microtasks {
 public:
  Microtasks(Realm& realm, Recorder& recorder, Stacks& stacks);
  Microtasks(const Microtasks&) = delete;
  Microtasks& operator=(const Microtasks&) = delete;
  ~Microtasks();

  void mark();
  /// Queues a callback, which no promise hook would report.
  void queue(v8::Local<v8::Function> callback, const char* role);

  /// Code is running. V8 announces none of the jobs in which Array.fromAsync awaits, so if this is
  /// a checkpoint and no microtask has started, one of those has. It lasts until the next marker.
  void notice();

  /// The script was stopped during a checkpoint.
  void abandon();
  /// The run has ended: lists the microtasks that never ran.
  void close();
  /// Reports each `await` of the user's that is still waiting.
  void report_stuck_awaits();

 private:
  /// What is known of a promise, kept in its spare field so that it goes when the promise does.
  struct Tag {
    std::uint32_t place : 26 = 0;
    std::uint32_t derived : 1 = 0;  // made by `then` or `await`
    std::uint32_t direct : 1 = 0;   // and by the user's own code
    std::uint32_t await : 1 = 0;
    std::uint32_t resolved : 1 = 0;
    std::uint32_t unused : 2 = 0;

    static Tag of(v8::Local<v8::Promise> promise);
    void put(v8::Isolate* isolate, v8::Local<v8::Promise> promise) const;
  };
  struct Awaits {
    std::int64_t count = 0;
    JobId timer =
        JobId::none;  // one that was set just before the latest, and is likely what it waits for
    bool exact = true;
  };
  struct Queued {
    const char* role;
    PlaceId place;
  };

  static void on_promise(v8::PromiseHookType type, v8::Local<v8::Promise> promise, Value parent);
  void promise_made(v8::Local<v8::Promise> promise, Value parent);
  void promise_resolved(v8::Local<v8::Promise> promise);
  void tag_last();
  void reaction_starts(v8::Local<v8::Promise> promise);
  void start(const char* role, PlaceId place);
  void finish();

  Realm* realm_;
  Recorder* recorder_;
  Stacks* stacks_;
  v8::Local<v8::Context> context_;  // its scope is that of the whole run

  std::deque<Recorder::Mark> marks_;
  Recorder::Mark last_mark_;
  std::deque<Queued> callbacks_;
  Tag untagged_;                  // for the last derived promise, until the next hook
  std::vector<Awaits> awaiting_;  // by place
  JobId timer_before_last_ = JobId::none;
  bool looked_at_last_ = true;
  bool running_ = false;
  bool interrupted_ = false;
  bool closing_ = false;
};

}  // namespace glassloop::trace
