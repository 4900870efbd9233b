#include "trace/microtasks.hpp"

namespace glassloop::trace {

namespace {

constexpr std::uint32_t microtasks_slot = 2;  // of the isolate, after those in engine/realm.hpp

constexpr int last_derived_slot = 1;  // of the context; a v8::Global would cost far more

Microtasks& self(void* data) { return *static_cast<Microtasks*>(data); }

}  // namespace

Microtasks::Tag Microtasks::Tag::of(v8::Local<v8::Promise> promise) {
  return std::bit_cast<Tag>(to_integer(promise->GetInternalField(0).As<v8::Value>()));
}

void Microtasks::Tag::put(v8::Isolate* isolate, v8::Local<v8::Promise> promise) const {
  promise->SetInternalField(0, v8::Integer::New(isolate, std::bit_cast<std::int32_t>(*this)));
}

Microtasks::Microtasks(Realm& realm, Recorder& recorder, Stacks& stacks)
    : realm_(&realm), recorder_(&recorder), stacks_(&stacks), context_(realm.context()) {
  realm.isolate()->SetData(microtasks_slot, this);
  realm.isolate()->SetPromiseHook(on_promise);
}

Microtasks::~Microtasks() { realm_->isolate()->SetPromiseHook(nullptr); }

void Microtasks::mark() {
  if (closing_ || realm_->loop().stopped()) return;
  marks_.push_back(recorder_->here());
  realm_->isolate()->EnqueueMicrotask(
      [](void* data) {
        Microtasks& microtasks = self(data);
        microtasks.finish();
        microtasks.last_mark_ = microtasks.marks_.front();
        microtasks.marks_.pop_front();
      },
      this);
}

void Microtasks::queue(v8::Local<v8::Function> callback, const char* role) {
  callbacks_.push_back({role, recorder_->locate()});
  v8::Isolate* isolate = realm_->isolate();
  isolate->EnqueueMicrotask(
      [](void* data) {
        const Queued next = self(data).callbacks_.front();
        self(data).callbacks_.pop_front();
        self(data).start(next.role, next.place);
      },
      this);
  isolate->EnqueueMicrotask(callback);
  isolate->EnqueueMicrotask([](void* data) { self(data).finish(); }, this);
}

void Microtasks::on_promise(v8::PromiseHookType type, v8::Local<v8::Promise> promise,
                            Value parent) {
  Microtasks& microtasks = self(v8::Isolate::GetCurrent()->GetData(microtasks_slot));
  switch (type) {
    case v8::PromiseHookType::kInit: microtasks.promise_made(promise, parent); break;
    case v8::PromiseHookType::kResolve: microtasks.promise_resolved(promise); break;
    case v8::PromiseHookType::kBefore: microtasks.reaction_starts(promise); break;
    case v8::PromiseHookType::kAfter: microtasks.finish(); break;
  }
}

void Microtasks::promise_made(v8::Local<v8::Promise> promise, Value parent) {
  tag_last();
  notice();
  if (parent->IsUndefined() || closing_) return;
  const PlaceId place = recorder_->locate();
  untagged_ = {.place = place & 0x3FF'FFFFU,
               .derived = 1,
               .direct = place != 0 && stacks_->last_was_direct() ? 1U : 0U};
  timer_before_last_ = recorder_->timer_just_set();
  looked_at_last_ = recorder_->looked();
  context_->SetEmbedderData(last_derived_slot, promise);
}

void Microtasks::promise_resolved(v8::Local<v8::Promise> promise) {
  notice();
  const bool is_last = untagged_.derived && context_->GetEmbedderData(last_derived_slot) == promise;
  if (!is_last) tag_last();
  Tag tag = is_last ? std::exchange(untagged_, {}) : Tag::of(promise);
  if (tag.await) return;
  tag.resolved = 1;
  tag.put(realm_->isolate(), promise);
}

// `await` makes a hidden promise, which V8 marks as handled just after announcing it. Any other
// promise gets that mark only after a further hook, so tagging it at the next hook tells them
// apart.
void Microtasks::tag_last() {
  if (!untagged_.derived) return;
  Tag tag = std::exchange(untagged_, {});
  const auto promise = context_->GetEmbedderData(last_derived_slot).As<v8::Promise>();
  if (tag.direct && promise->HasHandler()) {
    tag.await = 1;
    if (awaiting_.size() <= tag.place) awaiting_.resize(tag.place + 1U);
    Awaits& awaits = awaiting_[tag.place];
    awaits = {awaits.count + 1, timer_before_last_, looked_at_last_};
  }
  tag.put(realm_->isolate(), promise);
}

void Microtasks::reaction_starts(v8::Local<v8::Promise> promise) {
  tag_last();
  const Tag tag = Tag::of(promise);
  if (tag.resolved) {
    // A reaction's promise is resolved only after it has run, so this job adopts a thenable.
    start(role::thenable, tag.derived ? tag.place : last_mark_.place);
  } else if (tag.await) {
    --awaiting_[tag.place].count;
    start(role::await, tag.place);
  } else {
    start(tag.direct ? role::then : role::built_in, tag.derived ? tag.place : last_mark_.place);
  }
}

void Microtasks::start(const char* role, PlaceId place) {
  finish();
  // What the closing run itself queues comes after every marker.
  if (closing_ && marks_.empty()) {
    realm_->isolate()->TerminateExecution();
    return;
  }
  Loop& loop = realm_->loop();
  recorder_->expect_microtask(role, place, last_mark_);
  const JobId id = loop.engine_job_queued(JobKind::microtask, Source::microtasks);
  if (closing_) return;
  loop.engine_job_started(id);
  running_ = true;
}

void Microtasks::notice() {
  if (!running_ && !closing_ && v8::MicrotasksScope::IsRunningMicrotasks(realm_->isolate())) {
    start(role::built_in, last_mark_.place);
  }
}

void Microtasks::abandon() {
  interrupted_ = true;
  finish();
}

void Microtasks::finish() {
  if (std::exchange(running_, false)) realm_->loop().engine_job_finished(Completion::returned);
}

// V8 has no way to list its queue, so it is run with no stack to run on: each microtask is
// announced, and fails before any of its code starts.
void Microtasks::close() {
  tag_last();
  // Stopping a script inside a checkpoint empties the queue.
  if (!realm_->loop().stopped() || interrupted_) return;
  v8::Isolate* isolate = realm_->isolate();
  isolate->CancelTerminateExecution();
  marks_.emplace_back();
  isolate->EnqueueMicrotask([](void* data) { self(data).marks_.clear(); }, this);
  closing_ = true;
  const v8::TryCatch ignored(isolate);
  isolate->SetStackLimit(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
  isolate->PerformMicrotaskCheckpoint();
}

void Microtasks::report_stuck_awaits() {
  tag_last();
  for (PlaceId place = 1; place < awaiting_.size(); ++place) {
    const Awaits& awaits = awaiting_[place];
    // A timer that outlives the loop is unreferenced, so the script meant to be left waiting.
    if (awaits.count > 0 && !recorder_->is_live(awaits.timer))
      recorder_->findings().stuck_await(place, awaits.count, awaits.exact);
  }
}

}  // namespace glassloop::trace
