// Node's turn, its drain, and the phases that are plain queues. Timers and ports have their own
// files.
#include "glassloop/node_loop.hpp"

#include <algorithm>

namespace glassloop {

using detail::JobState;

void NodeLoop::run() {
  do {
    if (alive()) {
      begin_slowly();
      run_timers();
      runs_on_ = true;
      do {
        turn(Wait::yes);
      } while (alive());
      runs_on_ = false;
    }
    if (before_exit_ && !stopped()) run_now(JobKind::before_exit, [this] { before_exit_(); });
  } while (alive());
}

void NodeLoop::turn(Wait wait) {
  constexpr int most_pending_rounds = 8;
  run_pending();
  enter(Phase::idle_prepare);
  engine().housekeep();
  poll(wait);
  for (int round = 0; round < most_pending_rounds && !pending_.empty(); ++round) run_pending();
  run_immediates();
  run_close_callbacks();
  run_timers();
}

bool NodeLoop::alive() const {
  return !stopped() &&
         (referenced_immediates_ > 0 || referenced_timers_ > 0 || held() || requests_ > 0 ||
          !pending_.empty() || !posted_.empty() || !closing_.empty());
}

Completion NodeLoop::drain() {
  while (!stopped()) {
    if (engine().has_ticks() && engine().run_ticks() == Completion::threw) break;
    engine().run_microtasks();
    if (engine().has_ticks()) continue;
    const Engine::Rejections rejections = engine().report_rejections();
    if (rejections == Engine::Rejections::threw) break;
    if (rejections == Engine::Rejections::none) return Completion::returned;
  }
  return Completion::threw;
}

void NodeLoop::poll(Wait wait) {
  enter(Phase::poll);
  const bool busy = (poller_ && poller_->prepare()) || referenced_immediates_ > 0 ||
                    !pending_.empty() || !posted_.empty() || !closing_.empty() ||
                    !signalled_.empty() || has_posts();
  if (wait == Wait::yes && !busy && alive()) sleep_until_alarm();
  bool has_descriptors = poller_ && poller_->collect();
  // Node starts with a wake-up pending. Its drain finishes one that a throw cut short.
  if (!std::exchange(has_polled_, true)) checkpoint();
  if (pool_) pool_->catch_up();
  accept_posts();
  if (pool_) pool_->deliver();
  // The pool and the ports share a descriptor, which can have any place among the others.
  if (has_descriptors && (!posted_.empty() || !signalled_.empty()) &&
      departs(ChoiceKind::ready_order, {"pool results and messages come before the sockets"},
              {"the sockets come before pool results and messages"})) {
    poller_->serve_descriptors();
    has_descriptors = false;
  }
  run_each(posted_);
  if (!signalled_.empty()) visit_ports();
  if (has_descriptors) poller_->serve_descriptors();
  if (poller_) poller_->serve_signals();
}

Completion NodeLoop::run_io(Callback callback) {
  if (stopped()) return Completion::threw;
  const Slot slot = create(JobKind::io, std::move(callback));
  mark_queued(slot, Source::poll);
  if (run_job(slot) == Completion::threw) return Completion::threw;
  return checkpoint();
}

void NodeLoop::run_pending() {
  enter(Phase::pending);
  run_each(pending_);
}

// Runs a snapshot of the list, each job as an outermost callback: a throw skips its drain.
[[gnu::flatten]] void NodeLoop::run_each(detail::JobList& list) {
  if (list.empty()) return;
  taken_ = std::exchange(list, {});
  while (!taken_.empty() && !stopped()) {
    const Slot slot = jobs()[taken_.head].source == Source::close ? taken_.tail : taken_.head;
    jobs().remove(taken_, slot);
    if (run_job(slot) == Completion::returned) checkpoint();
  }
}

void NodeLoop::run_close_callbacks() {
  enter(Phase::close);
  run_each(closing_);
}

// Goes from the end of one check phase to the start of the next, if no job could run in between and
// nobody would hear of the phases.
bool NodeLoop::pass_empty_phases() {
  if (referenced_immediates_ == 0 || !closing_.empty() || !pending_.empty() || !posted_.empty() ||
      !signalled_.empty() || has_posts() || poller_ || pool_ || stopped()) {
    return false;
  }
  if (timers_.alarm() == never) return true;
  const TimePoint now = read_milliseconds();
  if (now >= timers_.alarm()) early_reading_ = now;
  return !early_reading_;
}

// Entering the engine costs more than a turn that has only immediates, so a pass takes several.
class NodeLoop::CheckPass final : public Batch {
 public:
  explicit CheckPass(NodeLoop& loop)
      : loop_(&loop),
        turns_left_(loop.runs_on_ && !loop.observed() && !loop.has_chooser() ? most_turns : 0) {}

  /// Whether the drain that ends the phase has been done.
  [[nodiscard]] bool drained() const { return drained_; }

  Slot next(Completion previous) override {
    NodeLoop& loop = *loop_;
    if (previous == Completion::threw) drain_first_ = false;
    if (drain_first_ && loop.taken_.empty() && turns_left_ > 0) {
      --turns_left_;
      drained_ = loop.checkpoint() == Completion::threw || !loop.pass_empty_phases();
      if (drained_) return Slot::none;
      drain_first_ = false;
    }
    // After a throw Node enters the phase again, and so takes a new snapshot if none is left.
    if (!drain_first_ && loop.taken_.empty()) loop.taken_ = std::exchange(loop.immediates_, {});
    if (std::exchange(drain_first_, true) && !loop.taken_.empty()) loop.checkpoint();

    const Slot slot = loop.jobs().take(loop.taken_);
    if (slot != Slot::none && loop.jobs()[slot].referenced) --loop.referenced_immediates_;
    return slot;
  }

 private:
  static constexpr int most_turns = 64;  // between two calls of Engine::housekeep

  NodeLoop* loop_;
  int turns_left_;
  bool drain_first_ = false;
  bool drained_ = false;
};

void NodeLoop::run_immediates() {
  enter(Phase::check);
  if (immediates_.empty()) return;
  CheckPass pass(*this);
  run_batch(pass);
  if (!pass.drained()) checkpoint();
}

JobHandle NodeLoop::set_immediate(Callback callback) {
  // Node's first is so slow, its code being cold, that a request made before it usually wins.
  constexpr std::chrono::microseconds cold_start{100};
  if (!std::exchange(has_set_immediate_, true) && requests_ > 0) stall(read_clock() + cold_start);
  ++referenced_immediates_;
  return enqueue(immediates_, Source::check, create(JobKind::immediate, std::move(callback)));
}

JobHandle NodeLoop::post(JobKind kind, Callback callback) {
  return enqueue(posted_, Source::poll, create(kind, std::move(callback)));
}

JobHandle NodeLoop::begin_request(std::string_view label) {
  ++requests_;
  if (observed()) label_next({.noun = label, .off_thread = true});
  return handle(create(JobKind::io, {}));
}

void NodeLoop::finish_request(JobHandle request) {
  --requests_;
  enqueue(posted_, Source::poll, request.slot);
}

bool NodeLoop::has_ready_jobs() const {
  return !immediates_.empty() || !pending_.empty() || !posted_.empty() || !closing_.empty() ||
         !signalled_.empty();
}

bool NodeLoop::quiet() const { return !has_ready_jobs() && !held(); }

JobHandle NodeLoop::post_pending(Callback callback) {
  return enqueue(pending_, Source::pending, create(JobKind::io, std::move(callback)));
}

JobHandle NodeLoop::post_close(Callback callback) {
  return enqueue(closing_, Source::close, create(JobKind::close, std::move(callback)));
}

void NodeLoop::set_referenced(JobHandle job, bool referenced) {
  if (!exists(job)) return;
  detail::Job& record = jobs()[job.slot];
  const bool waiting_immediate = record.source == Source::check && record.state == JobState::queued;
  if (record.referenced == referenced || (!waiting_immediate && record.source != Source::timer)) {
    return;
  }
  record.referenced = referenced;
  std::size_t& count = waiting_immediate ? referenced_immediates_ : referenced_timers_;
  count = referenced ? count + 1 : count - 1;
}

void NodeLoop::withdraw(Slot slot) {
  const detail::Job& job = jobs()[slot];
  if (job.source == Source::timer) {
    withdraw_timer(slot);
    return;
  }
  if (job.state == JobState::running) return;
  switch (job.source) {
    case Source::check:
      if (job.referenced) --referenced_immediates_;
      jobs().remove(taken_, immediates_, slot);
      break;
    case Source::pending: jobs().remove(taken_, pending_, slot); break;
    case Source::close: jobs().remove(taken_, closing_, slot); break;
    case Source::port_message: withdraw_message(slot); break;
    default: jobs().remove(taken_, posted_, slot); break;
  }
}

}  // namespace glassloop
