#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "glassloop/chooser.hpp"
#include "glassloop/detail/job_pool.hpp"
#include "glassloop/engine.hpp"
#include "glassloop/job.hpp"
#include "glassloop/observer.hpp"
#include "glassloop/world.hpp"

namespace glassloop {

/// What a loop is connected to. All of them must outlive it.
struct Seams {
  World* world;
  Chooser* chooser = nullptr;
  Observer* observer = nullptr;
};

/// Why a KeepAlive exists.
struct Hold {
  std::string reason;
  Whence whence;
};

/// Keeps a loop from ending for as long as it exists, and says why. It must not outlive the loop.
class KeepAlive {
 public:
  KeepAlive() = default;
  KeepAlive(KeepAlive&& other) noexcept { *this = std::move(other); }
  KeepAlive& operator=(KeepAlive&& other) noexcept;
  ~KeepAlive();

 private:
  friend class Loop;
  std::list<Hold>* reasons_ = nullptr;
  std::list<Hold>::iterator reason_;
};

/// What the two hosts' loops share: the jobs, the seams, and running one job. NodeLoop and
/// BrowserLoop add the queues and the turn. Unless a member says otherwise, only the loop's own
/// thread may call it.
class Loop {
 public:
  enum class Wait : std::uint8_t { no, yes };

  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  virtual ~Loop() = default;

  /// The engine must stay until the loop has stopped running.
  void set_engine(Engine& engine) { engine_ = &engine; }

  /// Turns until nothing keeps the loop alive, or until stop().
  virtual void run() = 0;
  /// One turn. With Wait::no it never sleeps.
  virtual void turn(Wait wait) = 0;
  [[nodiscard]] virtual bool alive() const = 0;
  /// What the host does when a callback leaves the script stack empty.
  virtual Completion checkpoint() = 0;
  /// Runs a job outside any queue, such as the entry script, and then a checkpoint.
  void run_now(JobKind kind, Callback callback);

  /// No job starts after this. Any thread may call it.
  void stop();
  /// Stops once the running task and its microtasks are over.
  void stop_after_task() { closing_ = true; }
  [[nodiscard]] bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  /// Whether the loop stopped because the World could not end its wait.
  [[nodiscard]] bool stranded() const { return stranded_; }

  /// Queues a result from outside the loop, where this host delivers such things.
  virtual JobHandle post(JobKind kind, Callback callback) = 0;
  /// The same from any thread. Hold a KeepAlive meanwhile, or the loop may end first.
  void post_from_any_thread(JobKind kind, Callback callback);
  /// A time-out on behalf of the engine, which no script holds and no clamp applies to.
  virtual JobHandle post_delayed(Duration delay, Callback callback) = 0;
  /// Has the loop's thread call `steps` where it takes in such results. It is no job, so it must
  /// not run a script's code, but it may queue jobs.
  void call_from_any_thread(Callback steps);
  /// Holds the running job, as a blocking call would, for a time or until `done`. That is asked
  /// again whenever the World is woken.
  void block(std::optional<Duration> time, const std::function<bool()>& done);
  /// The same between jobs, when the loop has nothing to do.
  void sleep_until(const std::function<bool()>& done);
  /// Removes a job, or ends an interval, also from inside its own callback.
  void cancel(JobHandle job);

  [[nodiscard]] KeepAlive keep_alive(std::string reason, Whence whence = Whence::unknown);
  /// What keeps the loop alive, in words: "2 timeouts", "1 listening port".
  [[nodiscard]] std::vector<std::string> holders() const;
  /// The same one by one: the jobs, and the reasons of the KeepAlive tokens.
  [[nodiscard]] std::vector<std::pair<JobId, JobKind>> holding_jobs() const;
  [[nodiscard]] const std::list<Hold>& reasons() const { return reasons_; }
  /// How long the loop has slept between jobs, in all.
  [[nodiscard]] Duration idle_time() const { return idle_time_; }
  /// The memory that waiting jobs take.
  [[nodiscard]] std::size_t bytes() const { return jobs_.bytes(); }

  /// Where the script is, if anyone is observing.
  [[nodiscard]] Whence where() { return observer_ ? observer_->where() : Whence::unknown; }
  /// Labels the next job that is made.
  void label_next(const Label& label) { next_label_ = label; }
  /// From a C++ job: the script that it called threw.
  void job_threw() { frame_->threw = true; }
  [[nodiscard]] Chooser* chooser() const { return chooser_; }
  /// Whether the Chooser departs from the usual course.
  bool departs(ChoiceKind kind, const Option& usual, const Option& other,
               std::optional<Duration> margin = {});

  // For engines.

  /// Finishes the running job and starts the next of the same phase. See Engine::run_jobs().
  Slot next_job() { return pull(Completion::returned); }
  [[nodiscard]] JobHandle handle(Slot slot) const {
    return jobs_.in_use(slot) ? JobHandle{slot, jobs_[slot].generation} : JobHandle{};
  }

  /// An engine tells the observer of the ticks and microtasks that it stores through these.
  [[nodiscard]] bool observed() const { return observer_ != nullptr; }
  JobId engine_job_queued(JobKind kind, Source source);
  [[gnu::noinline]] void engine_job_started(JobId job);
  [[gnu::noinline]] void engine_job_finished(Completion completion);

 protected:
  /// The jobs of one phase, handed out one at a time with the host's checkpoints between them.
  class Batch {
   public:
    /// `previous` says how the last job ended. Slot::none ends the batch.
    virtual Slot next(Completion previous) = 0;

   protected:
    ~Batch() = default;
  };

  explicit Loop(const Seams& seams);

  /// Takes a job out of whatever holds it, ahead of its release.
  virtual void withdraw(Slot slot) = 0;
  /// The running job is about to finish. It is released unless this gives it a new place.
  virtual void finishing(Slot /*slot*/) {}

  Slot create(JobKind kind, Callback&& callback, TimePoint deadline = never) {
    const Slot slot = jobs_.allocate(kind, std::move(callback));
    renew(slot, deadline);
    return slot;
  }
  /// Makes the slot hold a new run of its job: a restart, or the beat that follows `last_beat`.
  void renew(Slot slot, TimePoint deadline, JobId last_beat = JobId::none) {
    detail::Job& job = jobs_[slot];
    job.id = JobId{++last_id_};
    job.deadline = deadline;
    if (observer_) [[unlikely]]
      announce_created(job, last_beat);
  }
  /// The innermost running job. It is tracked only for an observer.
  [[nodiscard]] JobId cause() const { return started_.empty() ? JobId::none : started_.back(); }
  void mark_queued(Slot slot, Source source) {
    detail::Job& job = jobs_[slot];
    job.state = detail::JobState::queued;
    job.source = source;
    if (observer_) observer_->queued(job.id, source);
  }
  JobHandle enqueue(detail::JobList& list, Source source, Slot slot) {
    jobs_.append(list, slot);
    mark_queued(slot, source);
    return {slot, jobs_[slot].generation};
  }
  /// A stopped loop may have dropped a job between its queue and its start, so none can be touched.
  [[nodiscard]] bool exists(JobHandle job) const {
    return !stopped() && jobs_.in_use(job.slot) && jobs_[job.slot].generation == job.generation;
  }

  Completion run_job(Slot slot);
  void run_batch(Batch& batch);
  /// The job that run_job() or a Batch is about to run has already been renewed; `id` is this run.
  void run_as(JobId id) { next_id_ = id; }

  void enter(Phase phase) {
    if (observer_) observer_->entered(phase);
  }
  /// When a loop that would sleep until `alarm` wakes. `later` are the deadlines that it could
  /// sleep until instead, and `margin` is that of Choice. It needs a Chooser.
  TimePoint choose_wake_up(TimePoint alarm, std::span<const TimePoint> later, Duration margin);
  TimePoint read_clock() { return world_->read_clock(World::Reader::loop); }
  void sleep(TimePoint deadline);
  /// Lets time pass as a busy machine would: nothing wakes it.
  void stall(TimePoint until);
  void accept_posts() {
    if (has_posts()) take_posts();
  }
  [[nodiscard]] bool has_posts() const { return has_posts_.load(std::memory_order_acquire); }
  [[nodiscard]] bool held() const { return !reasons_.empty() || has_posts(); }

  [[nodiscard]] Engine& engine() const { return *engine_; }
  [[nodiscard]] bool has_engine() const { return engine_ != &no_engine_; }
  [[nodiscard]] Observer* observer() const { return observer_; }
  [[nodiscard]] bool has_chooser() const { return chooser_ != nullptr; }
  [[nodiscard]] detail::JobPool& jobs() { return jobs_; }
  [[nodiscard]] const detail::JobPool& jobs() const { return jobs_; }

 private:
  struct Frame {
    Batch* batch = nullptr;
    Slot slot = Slot::none;  // cleared if the job is cancelled as it runs
    JobId id = JobId::none;
    Completion completion = Completion::returned;
    bool threw = false;
  };

  /// From another thread: a job of that kind, or without one, steps that are no job.
  using Post = std::pair<std::optional<JobKind>, Callback>;

  [[gnu::noinline]] void announce_created(const detail::Job& job, JobId last_beat);
  void send(std::optional<JobKind> kind, Callback&& callback);
  Completion run_frame(Batch* batch, Slot first);
  Slot pull(Completion previous);
  bool start(Slot slot);
  void finish(Completion completion);
  void take_posts();
  void wait(TimePoint deadline);

  World* world_;
  Chooser* chooser_;
  Observer* observer_;
  Engine no_engine_;
  Engine* engine_ = &no_engine_;

  std::list<Hold> reasons_;  // before the jobs, whose callbacks may own a KeepAlive
  detail::JobPool jobs_;
  std::uint64_t last_id_ = 0;
  JobId next_id_ = JobId::none;
  Label next_label_;
  Duration idle_time_{};
  Frame no_frame_;
  Frame* frame_ = &no_frame_;  // the innermost, which is on run_frame()'s stack
  int depth_ = 0;
  std::vector<JobId> started_;  // kept only for an observer

  std::atomic<bool> stopped_ = false;
  bool closing_ = false;
  bool stranded_ = false;
  std::vector<Post> spare_posts_;  // empty, and kept for its memory

  // Apart from each other and the rest, since each post writes the first and each turn reads the
  // last.
  alignas(64) std::mutex posts_mutex_;
  std::vector<Post> posts_;
  alignas(64) std::atomic<bool> has_posts_ = false;
};

}  // namespace glassloop
