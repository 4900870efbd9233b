#pragma once

#include <v8-isolate.h>
#include <v8-platform.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>

#include "glassloop/loop.hpp"

namespace glassloop {

/// Takes the tasks that V8 posts to an isolate's own thread. Those that a script can notice, such
/// as the settling of Atomics.waitAsync, become jobs of the loop. The rest are housekeeping, which
/// comes at unrepeatable moments and so must leave no mark on the order or the clock.
class ForegroundTasks final : public v8::TaskRunner {
 public:
  /// Whether FinalizationRegistry callbacks run. They would make a simulated run unrepeatable.
  enum class Finalizers : bool { off, on };

  /// Call on the loop's thread.
  void connect(Loop& loop, Finalizers finalizers);
  /// Until the next connect(), only housekeeping is kept.
  void disconnect();
  /// Drops what is waiting and whatever is posted later.
  void close();

  [[nodiscard]] bool has_housekeeping() const { return ready_.load(std::memory_order_relaxed); }
  void housekeep();

  bool IdleTasksEnabled() override { return false; }
  // Tasks run only from the loop, never from inside a script.
  [[nodiscard]] bool NonNestableTasksEnabled() const override { return true; }
  [[nodiscard]] bool NonNestableDelayedTasksEnabled() const override { return true; }

 protected:
  void PostTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& from) override;
  void PostNonNestableTaskImpl(std::unique_ptr<v8::Task> task,
                               const v8::SourceLocation& from) override;
  void PostDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds,
                           const v8::SourceLocation& from) override;
  void PostNonNestableDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds,
                                      const v8::SourceLocation& from) override;

 private:
  std::mutex mutex_;
  Loop* loop_ = nullptr;
  std::thread::id thread_;
  Finalizers finalizers_ = Finalizers::off;
  bool closed_ = false;
  std::multimap<std::chrono::steady_clock::time_point, std::unique_ptr<v8::Task>> housekeeping_;
  std::atomic<bool> ready_ = false;
};

/// An isolate that is known to the platform, but not yet initialised. Making the first starts V8.
class AllocatedIsolate {
 public:
  AllocatedIsolate();
  AllocatedIsolate(const AllocatedIsolate&) = delete;
  AllocatedIsolate& operator=(const AllocatedIsolate&) = delete;
  ~AllocatedIsolate();

  [[nodiscard]] v8::Isolate* get() const { return isolate_; }
  [[nodiscard]] ForegroundTasks& tasks() const { return *tasks_; }

 private:
  std::shared_ptr<ForegroundTasks> tasks_ = std::make_shared<ForegroundTasks>();
  v8::Isolate* isolate_;
};

/// Sets V8 up for a process that will do many short runs, and nothing else. Call it before the
/// first.
void tune_for_many_runs();

/// V8 cannot go on after a fatal error, so the handler must end the process. It is process-wide.
using FatalErrorHandler = void (*)(std::string_view what);
void set_fatal_error_handler(FatalErrorHandler handler);
/// Passes an isolate's running out of memory to that handler.
void on_out_of_memory(const char* where, const v8::OOMDetails& details);

}  // namespace glassloop
