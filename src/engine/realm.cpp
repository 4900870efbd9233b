#include "engine/realm.hpp"

#include "engine/native.hpp"

namespace glassloop {

namespace {

// V8 takes a pointer to mutable arguments, though it does not change them.
std::span<Value> as_span(std::initializer_list<Value> arguments) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
  return {const_cast<Value*>(arguments.begin()), arguments.size()};
}

void on_promise_reject(v8::PromiseRejectMessage message) {
  const bool rejected = message.GetEvent() == v8::kPromiseRejectWithNoHandler;
  if (!rejected && message.GetEvent() != v8::kPromiseHandlerAddedAfterReject) return;
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const Value reason = rejected ? message.GetValue() : v8::Undefined(isolate).As<v8::Value>();
  Realm& realm = *Realm::find(isolate);
  // This runs where the promise was rejected, which may be at the very end of the stack.
  const v8::TryCatch ignored(isolate);
  realm.ask(Hook::promise_rejected, {message.GetPromise(), to_js(isolate, rejected), reason});
}

v8::MaybeLocal<v8::Value> on_stack_trace(v8::Local<v8::Context> /*context*/, Value error,
                                         v8::Local<v8::Array> sites) {
  return Realm::find(v8::Isolate::GetCurrent())->ask(Hook::prepare_stack_trace, {error, sites});
}

}  // namespace

Realm::Realm(std::unique_ptr<Loop> loop, const Options& options)
    : world_(options.world),
      output_(options.output),
      watcher_(options.watcher),
      origin_(world_->origin()),
      isolate_(options.used ? options.used : std::make_shared<Isolate>(options.snapshot)),
      guard_(*this, options.limits, isolate_->allocator),
      loop_(std::move(loop)) {
  const Unmetered unmetered(*world_);
  isolate_->allocated.tasks().connect(*loop_, world_->simulated()
                                                  ? ForegroundTasks::Finalizers::off
                                                  : ForegroundTasks::Finalizers::on);
  if (!options.used) initialise(options);

  const v8::Isolate::Scope isolate_scope(isolate());
  const v8::HandleScope handles(isolate());
  context_.Reset(isolate(), v8::Context::FromSnapshot(isolate(), 0).ToLocalChecked());
  isolate()->SetData(realm_slot, this);
  const v8::Context::Scope context_scope(context());
  take_hooks();
  if (!options.used) install_callbacks();
  loop_->set_engine(*this);
  guard_.watch();
}

Realm::~Realm() {
  guard_.stop_watching();
  guard_.release();
  isolate_->allocated.tasks().disconnect();
  isolate()->SetData(realm_slot, nullptr);
}

void Realm::initialise(const Options& options) {
  v8::Isolate::CreateParams parameters;
  parameters.snapshot_blob = &isolate_->snapshot.blob;
  parameters.external_references = isolate_->snapshot.natives;
  parameters.allow_atomics_wait = options.may_block;
  guard_.configure(parameters);
  v8::Isolate::Initialize(isolate(), parameters);
  isolate()->SetData(library_slot, &isolate_->snapshot.library);
}

std::shared_ptr<Isolate> Realm::release() {
  if (!guard_.kept_quiet()) return nullptr;
  // V8 empties its queue when a microtask is terminated, and has no other way to.
  loop_->stop();
  isolate()->TerminateExecution();
  isolate()->PerformMicrotaskCheckpoint();
  isolate()->CancelTerminateExecution();
  isolate()->SetContinuationPreservedEmbedderDataV2(v8::Undefined(isolate()));
  isolate()->ClearKeptObjects();
  isolate()->ContextDisposedNotification(v8::ContextDependants::kSomeDependants);
  return isolate_;
}

void Realm::take_hooks() {
  const auto hooks = context()->GetDataFromSnapshotOnce<v8::Object>(0).ToLocalChecked();
  const auto get = [&](std::string_view name) {
    return hooks->Get(context(), to_js(isolate(), name)).ToLocalChecked();
  };
  for (std::size_t i = 0; i < hook_names.size(); ++i) {
    // A host leaves out the hooks that its loop never calls.
    if (const Value hook = get(hook_names[i]); hook->IsFunction()) {
      hooks_[i].Reset(isolate(), hook.As<v8::Function>());
    }
  }
  flags_store_ = get("flags").As<v8::Int32Array>()->Buffer()->GetBackingStore();
  flags_ = static_cast<Flags*>(flags_store_->Data());
}

void Realm::install_callbacks() const {
  isolate()->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  isolate()->SetPromiseRejectCallback(on_promise_reject);
  isolate()->SetPrepareStackTraceCallback(on_stack_trace);
  // Hears the exceptions of callbacks that V8 itself calls: microtasks and finalizers.
  isolate()->AddMessageListener([](v8::Local<v8::Message> message, Value exception) {
    find(v8::Isolate::GetCurrent())->report(exception, message);
  });
  Modules::install_callbacks(isolate());
}

v8::Local<v8::Function> Realm::function(Hook hook) const {
  return hooks_[std::to_underlying(hook)].Get(isolate());
}

v8::MaybeLocal<v8::Value> Realm::enter(Callee callee, Value function, Value receiver,
                                       std::span<Value> arguments) {
  if (loop_->stopped()) return {};
  const int depth = callee == Callee::script ? 1 : 0;
  script_depth_ += depth;
  v8::MaybeLocal<v8::Value> result;
  Value exception;
  v8::Local<v8::Message> message;
  {
    const v8::TryCatch caught(isolate());
    result =
        function.As<v8::Function>()->Call(isolate(), isolate()->GetCurrentContext(), receiver,
                                          static_cast<int>(arguments.size()), arguments.data());
    if (result.IsEmpty() && caught.CanContinue()) {
      exception = caught.Exception();
      message = caught.Message();
    }
  }
  // The stack is not empty yet: Chromium reports an error before the thrower's microtasks run.
  if (!exception.IsEmpty()) report(exception, message);
  script_depth_ -= depth;
  if (callee == Callee::script && script_depth_ == 0) loop_->checkpoint();
  return result;
}

v8::MaybeLocal<v8::Value> Realm::enter(Hook hook, std::initializer_list<Value> arguments) {
  return enter(Callee::host, function(hook), v8::Undefined(isolate()), as_span(arguments));
}

v8::MaybeLocal<v8::Value> Realm::ask(Hook hook, std::initializer_list<Value> arguments) {
  return function(hook)->Call(isolate(), context(), v8::Undefined(isolate()),
                              static_cast<int>(arguments.size()), as_span(arguments).data());
}

void Realm::report(Value exception, v8::Local<v8::Message> message) {
  if (loop_->stopped()) return;
  // The hook catches what handlers throw, so it fails only when there is no stack left to run on.
  const v8::TryCatch caught(isolate());
  if (!ask(Hook::report_exception, {exception, sources_.origin(isolate(), message)}).IsEmpty() ||
      loop_->stopped()) {
    return;
  }
  const std::string what =
      message.IsEmpty() ? "Uncaught exception" : to_text(isolate(), message->Get());
  output_->write(Output::Stream::error, what + "\n");
}

Completion Realm::run_jobs(Slot first) {
  const v8::HandleScope handles(isolate());
  const Value slot = v8::Integer::New(isolate(), std::to_underlying(first));
  return enter(Hook::run_jobs, {slot}).IsEmpty() ? Completion::threw : Completion::returned;
}

void Realm::run_microtasks() {
  if (loop_->stopped()) return;
  ++script_depth_;
  isolate()->PerformMicrotaskCheckpoint();
  --script_depth_;
  if (watcher_ && loop_->stopped()) watcher_->checkpoint_abandoned();
}

Completion Realm::run_ticks() {
  const v8::HandleScope handles(isolate());
  return enter(Hook::run_ticks).IsEmpty() ? Completion::threw : Completion::returned;
}

Engine::Rejections Realm::report_rejections() {
  if (flags_->rejections == 0) return Rejections::none;
  const v8::HandleScope handles(isolate());
  Value reported;
  if (!enter(Hook::report_rejections).ToLocal(&reported)) return Rejections::threw;
  return reported->IsTrue() ? Rejections::reported : Rejections::none;
}

void Realm::housekeep() {
  if (!isolate_->allocated.tasks().has_housekeeping()) return;
  const Unmetered unmetered(*world_);
  isolate_->allocated.tasks().housekeep();
}

void Realm::exit(int status) {
  if (!loop_->stopped()) exit_status_ = status;
  loop_->stop();
  isolate()->TerminateExecution();
}

TimePoint Realm::read_clock() {
  if (watcher_) watcher_->clock_read();
  return world_->read_clock(World::Reader::script);
}

double Realm::date_now() {
  const auto now = origin_ + read_clock().time_since_epoch();
  return static_cast<double>(std::chrono::floor<Milliseconds>(now).time_since_epoch().count());
}

}  // namespace glassloop
