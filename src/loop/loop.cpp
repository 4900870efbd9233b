#include "glassloop/loop.hpp"

#include <array>
#include <cassert>
#include <format>
#include <map>
#include <memory>

namespace glassloop {

using detail::JobState;

KeepAlive& KeepAlive::operator=(KeepAlive&& other) noexcept {
  if (this == &other) return *this;
  if (reasons_) reasons_->erase(reason_);
  reasons_ = std::exchange(other.reasons_, nullptr);
  reason_ = other.reason_;
  return *this;
}

KeepAlive::~KeepAlive() {
  if (reasons_) reasons_->erase(reason_);
}

Loop::Loop(const Seams& seams)
    : world_(seams.world), chooser_(seams.chooser), observer_(seams.observer) {}

KeepAlive Loop::keep_alive(std::string reason, Whence whence) {
  if (whence == Whence::unknown) whence = where();
  KeepAlive token;
  token.reasons_ = &reasons_;
  token.reason_ = reasons_.insert(reasons_.end(), {std::move(reason), whence});
  return token;
}

std::vector<std::pair<JobId, JobKind>> Loop::holding_jobs() const {
  std::vector<std::pair<JobId, JobKind>> holding;
  for (std::size_t index = 0; index < jobs_.size(); ++index) {
    const detail::Job& job = jobs_[static_cast<Slot>(index)];
    if (job.state != JobState::free && job.referenced) holding.emplace_back(job.id, job.kind);
  }
  return holding;
}

std::vector<std::string> Loop::holders() const {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& [id, kind] : holding_jobs()) ++counts[name(kind)];
  for (const Hold& hold : reasons_) ++counts[hold.reason];

  std::vector<std::string> words;
  words.reserve(counts.size());
  for (const auto& [what, count] : counts) {
    words.push_back(std::format("{} {}{}", count, what, count == 1 ? "" : "s"));
  }
  if (engine_->has_ticks()) words.emplace_back("the nextTick queue");
  return words;
}

void Loop::stop() {
  stopped_.store(true, std::memory_order_relaxed);
  world_->wake();
}

void Loop::announce_created(const detail::Job& job, JobId last_beat) {
  const bool next_beat = last_beat != JobId::none;
  observer_->created({job.id, job.kind, next_beat ? last_beat : cause(), job.deadline, next_beat,
                      std::exchange(next_label_, {})});
}

void Loop::cancel(JobHandle job) {
  if (!exists(job)) return;
  if (observer_ && jobs_[job.slot].state != JobState::running) {
    observer_->cancelled(jobs_[job.slot].id);
  }
  withdraw(job.slot);
  if (frame_->slot == job.slot) frame_->slot = Slot::none;
  jobs_.release(job.slot);
}

void Loop::post_from_any_thread(JobKind kind, Callback callback) {
  send(kind, std::move(callback));
}

void Loop::call_from_any_thread(Callback steps) { send({}, std::move(steps)); }

// It wakes the World under the lock, since a loop that has taken the post may be destroyed at once.
void Loop::send(std::optional<JobKind> kind, Callback&& callback) {
  const std::scoped_lock lock(posts_mutex_);
  if (posts_.empty()) has_posts_ = true;
  posts_.emplace_back(kind, std::move(callback));
  world_->wake();
}

void Loop::take_posts() {
  std::vector<Post> posts = std::move(spare_posts_);
  {
    const std::scoped_lock lock(posts_mutex_);
    posts.swap(posts_);
    has_posts_.store(false, std::memory_order_relaxed);
  }
  for (auto& [kind, callback] : posts) {
    if (kind) {
      post(*kind, std::move(callback));
    } else {
      callback();
    }
  }
  posts.clear();
  spare_posts_ = std::move(posts);
}

void Loop::run_now(JobKind kind, Callback callback) {
  run_job(create(kind, std::move(callback)));
  checkpoint();
}

[[gnu::flatten]] Completion Loop::run_job(Slot slot) { return run_frame(nullptr, slot); }

void Loop::run_batch(Batch& batch) { run_frame(&batch, Slot::none); }

Completion Loop::run_frame(Batch* batch, Slot first) {
  Frame frame{.batch = batch};
  // A C++ job may throw, and the loop must not be left pointing into the stack.
  const auto leave = [this](Frame* outer) {
    frame_ = outer;
    --depth_;
  };
  const std::unique_ptr<Frame, decltype(leave)> outer(std::exchange(frame_, &frame), leave);
  ++depth_;
  Slot slot = first != Slot::none && start(first) ? first : pull(Completion::returned);
  while (slot != Slot::none && engine_->run_jobs(slot) == Completion::threw) {
    slot = pull(Completion::threw);
  }
  return frame.completion;
}

[[gnu::flatten]] Slot Loop::pull(Completion previous) {
  for (;; previous = Completion::returned) {
    if (std::exchange(frame_->threw, false)) previous = Completion::threw;
    if (frame_->id != JobId::none) finish(previous);
    if (frame_->batch == nullptr || stopped()) return Slot::none;
    const Slot slot = frame_->batch->next(previous);
    if (slot == Slot::none || start(slot)) return slot;
  }
}

// Returns whether the job is left for the engine to run. A C++ job has run by then.
bool Loop::start(Slot slot) {
  if (closing_ && depth_ == 1) stop();
  if (stopped()) return false;
  detail::Job& job = jobs_[slot];
  frame_->slot = slot;
  frame_->id = std::exchange(next_id_, JobId::none);
  if (frame_->id == JobId::none) {
    frame_->id = job.id;
    job.state = JobState::running;
  }
  if (depth_ == 1) world_->begin_task();
  if (observer_) engine_job_started(frame_->id);
  if (!job.has_callback) return true;
  jobs_.call(slot);
  return false;
}

void Loop::finish(Completion completion) {
  const Slot slot = std::exchange(frame_->slot, Slot::none);
  frame_->id = JobId::none;
  frame_->completion = completion;
  world_->settle();
  if (slot != Slot::none) {
    finishing(slot);
    if (jobs_[slot].state == JobState::running) jobs_.release(slot);
  }
  if (observer_) engine_job_finished(completion);
}

JobId Loop::engine_job_queued(JobKind kind, Source source) {
  if (!observer_) return JobId::none;
  const JobId id{++last_id_};
  observer_->created({id, kind, cause(), never});
  observer_->queued(id, source);
  return id;
}

void Loop::engine_job_started(JobId job) {
  if (!observer_) return;
  started_.push_back(job);
  observer_->started(job);
}

void Loop::engine_job_finished(Completion completion) {
  if (!observer_) return;
  assert(!started_.empty());
  observer_->finished(started_.back(), completion);
  started_.pop_back();
}

bool Loop::departs(ChoiceKind kind, const Option& usual, const Option& other,
                   std::optional<Duration> margin) {
  if (!chooser_) return false;
  const std::array options{usual, other};
  return chooser_->choose({.kind = kind, .options = options, .margin = margin}) != 0;
}

TimePoint Loop::choose_wake_up(TimePoint alarm, std::span<const TimePoint> later, Duration margin) {
  static constexpr std::array labels{
      "the loop wakes so late that the next deadline has passed too",
      "the loop wakes so late that two more deadlines have passed",
      "the loop wakes so late that three more deadlines have passed"};
  const Option on_time{"the loop wakes on time"};
  std::vector options{on_time};
  for (const TimePoint time : later.first(std::min(later.size(), labels.size())))
    options.push_back({labels.at(options.size() - 1), time - alarm});
  if (const std::size_t chosen =
          later.empty() ? 0 : chooser_->choose({ChoiceKind::wake_up, options}))
    return later[chosen - 1];

  const Duration lateness = chooser_->lateness();
  const bool oversleeps = alarm != never && departs(ChoiceKind::oversleep, on_time,
                                                    {"the loop wakes late", lateness}, margin);
  return oversleeps ? alarm + lateness : alarm;
}

void Loop::sleep(TimePoint deadline) {
  if (closing_) stop();
  // A blocked job may have used up the wake-up that came with a post.
  const TimePoint start = world_->now();
  if (stopped() || has_posts() || deadline <= start) return;
  if (observer_) observer_->sleeping(deadline);
  wait(deadline);
  idle_time_ += world_->now() - start;
}

void Loop::wait(TimePoint deadline) {
  if (world_->wait(deadline)) return;
  stranded_ = true;
  stop();
}

void Loop::block(std::optional<Duration> time, const std::function<bool()>& done) {
  const TimePoint until = time ? read_clock() + *time : never;
  while (!stopped() && !done() && world_->now() < until) wait(until);
}

void Loop::sleep_until(const std::function<bool()>& done) {
  if (closing_) stop();
  if (stopped() || done()) return;
  if (observer_) observer_->sleeping(never);
  block({}, done);
}

void Loop::stall(TimePoint until) {
  while (!stopped() && world_->now() < until) wait(until);
}

}  // namespace glassloop
