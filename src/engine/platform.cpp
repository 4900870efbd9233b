#include "engine/platform.hpp"

#include <libplatform/libplatform.h>
#include <v8-initialization.h>

#include <cstdlib>
#include <unordered_map>

#include "engine/heap_pages.hpp"
#include "engine/realm.hpp"

namespace glassloop {

namespace {

// V8 allows one platform in a process, so this one holds no state of its own: tasks and the clock
// are looked up by isolate. Background work goes to V8's default platform.
class Platform final : public v8::Platform {
 public:
  static Platform& instance() {
    // Never destroyed: V8 cannot be started twice, and its threads may outlive main().
    static Platform& platform = *new Platform;  // NOLINT(cppcoreguidelines-owning-memory)
    return platform;
  }

  void add(v8::Isolate* isolate, std::shared_ptr<ForegroundTasks> tasks) {
    const std::scoped_lock lock(mutex_);
    runners_[isolate] = std::move(tasks);
  }
  void remove(v8::Isolate* isolate) {
    const std::scoped_lock lock(mutex_);
    runners_.erase(isolate);
  }

  std::shared_ptr<v8::TaskRunner> GetForegroundTaskRunner(v8::Isolate* isolate,
                                                          v8::TaskPriority /*priority*/) override {
    const std::scoped_lock lock(mutex_);
    return runners_.at(isolate);
  }

  double CurrentClockTimeMillis() override {
    v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
    Realm* realm = isolate ? Realm::find(isolate) : nullptr;
    return realm ? realm->date_now() : SystemClockTimeMillis();
  }

  v8::PageAllocator* GetPageAllocator() override { return pages_.get(); }
  int NumberOfWorkerThreads() override { return default_->NumberOfWorkerThreads(); }
  double MonotonicallyIncreasingTime() override { return default_->MonotonicallyIncreasingTime(); }
  v8::TracingController* GetTracingController() override {
    return default_->GetTracingController();
  }

 protected:
  std::unique_ptr<v8::JobHandle> CreateJobImpl(v8::TaskPriority priority,
                                               std::unique_ptr<v8::JobTask> task,
                                               const v8::SourceLocation& from) override {
    return default_->CreateJob(priority, std::move(task), from);
  }
  void PostTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task,
                                  const v8::SourceLocation& from) override {
    default_->PostTaskOnWorkerThread(priority, std::move(task), from);
  }
  void PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task,
                                         double seconds, const v8::SourceLocation& from) override {
    default_->PostDelayedTaskOnWorkerThread(priority, std::move(task), seconds, from);
  }

 private:
  Platform() {
    // A compile on other threads would end at an unrepeatable moment. The hosts put the task back.
    v8::V8::SetFlagsFromString("--no-wasm-async-compilation");
    v8::V8::InitializePlatform(this);
    v8::V8::Initialize();
  }

  std::unique_ptr<v8::Platform> default_ = v8::platform::NewDefaultPlatform();
  std::unique_ptr<v8::PageAllocator> pages_ = make_heap_pages(*default_->GetPageAllocator());
  std::mutex mutex_;
  std::unordered_map<v8::Isolate*, std::shared_ptr<ForegroundTasks>> runners_;
};

std::atomic<FatalErrorHandler>& fatal_error_handler() {
  static std::atomic<FatalErrorHandler> handler = nullptr;
  return handler;
}

[[noreturn]] void die(std::string_view what) {
  if (const FatalErrorHandler handler = fatal_error_handler()) handler(what);
  std::abort();
}

}  // namespace

// Every core has such a process, so none has time for another thread. Its heap is nearly all dead
// contexts, which are cheapest to collect at once, and a function that was hot in one of them is no
// more worth optimising in the next. Optimised code dies with its context, so it must be hotter.
void tune_for_many_runs() {
  v8::V8::SetFlagsFromString(
      "--single-threaded --no-incremental-marking --no-flush-bytecode "
      "--no-profile-guided-optimization --invocation-count-for-maglev=4000 --no-rehash-snapshot");
}

void on_out_of_memory(const char* /*where*/, const v8::OOMDetails& /*details*/) {
  die("it is out of memory (--max-memory sets the limit)");
}

void set_fatal_error_handler(FatalErrorHandler handler) {
  fatal_error_handler() = handler;
  v8::V8::SetFatalMemoryErrorCallback(on_out_of_memory);
  v8::V8::SetFatalErrorHandler([](const char*, int, const char* message) { die(message); });
}

AllocatedIsolate::AllocatedIsolate() : isolate_((Platform::instance(), v8::Isolate::Allocate())) {
  Platform::instance().add(isolate_, tasks_);
}

AllocatedIsolate::~AllocatedIsolate() {
  tasks_->close();
  // Forgotten before it is freed, since another thread may then get an isolate at this address.
  isolate_->Deinitialize();
  Platform::instance().remove(isolate_);
  v8::Isolate::Free(isolate_);
}

void ForegroundTasks::connect(Loop& loop, Finalizers finalizers) {
  const std::scoped_lock lock(mutex_);
  loop_ = &loop;
  thread_ = std::this_thread::get_id();
  finalizers_ = finalizers;
}

void ForegroundTasks::disconnect() {
  const std::scoped_lock lock(mutex_);
  loop_ = nullptr;
}

void ForegroundTasks::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  housekeeping_.clear();
}

void ForegroundTasks::PostTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& from) {
  PostDelayedTaskImpl(std::move(task), 0, from);
}

void ForegroundTasks::PostNonNestableTaskImpl(std::unique_ptr<v8::Task> task,
                                              const v8::SourceLocation& from) {
  PostDelayedTaskImpl(std::move(task), 0, from);
}

void ForegroundTasks::PostNonNestableDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds,
                                                     const v8::SourceLocation& from) {
  PostDelayedTaskImpl(std::move(task), seconds, from);
}

void ForegroundTasks::PostDelayedTaskImpl(std::unique_ptr<v8::Task> task, double seconds,
                                          const v8::SourceLocation& from) {
  // A task has no type to ask for, but V8 says where it was posted.
  const bool finalizer = std::string_view(from.Function()).contains("FinalizationRegistry");
  const bool atomics = std::string_view(from.FileName()).contains("futex-emulation");
  constexpr double longest_delay = 1e9;
  const auto delay =
      std::chrono::ceil<Duration>(std::chrono::duration<double>(std::min(seconds, longest_delay)));

  const std::scoped_lock lock(mutex_);
  if (closed_ || (finalizer && finalizers_ == Finalizers::off)) return;
  if (!finalizer && !atomics) {
    housekeeping_.emplace(std::chrono::steady_clock::now() + delay, std::move(task));
    if (seconds <= 0) ready_ = true;
    return;
  }
  if (!loop_) return;
  Callback run = [task = std::move(task)] { task->Run(); };
  if (finalizer || std::this_thread::get_id() != thread_) {
    loop_->post_from_any_thread(JobKind::engine, std::move(run));
  } else if (seconds > 0) {
    loop_->post_delayed(delay, std::move(run));
  } else {
    loop_->post(JobKind::engine, std::move(run));
  }
}

// A delayed task never wakes the loop. It runs with the next prompt one after its time.
void ForegroundTasks::housekeep() {
  const auto now = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  while (!housekeeping_.empty() && housekeeping_.begin()->first <= now) {
    const auto task = housekeeping_.extract(housekeeping_.begin());
    lock.unlock();
    task.mapped()->Run();
    lock.lock();
  }
  ready_ =
      !housekeeping_.empty() && housekeeping_.begin()->first <= std::chrono::steady_clock::now();
}

}  // namespace glassloop
