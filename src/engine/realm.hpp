#pragma once

#include <v8.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "engine/guard.hpp"
#include "engine/modules.hpp"
#include "engine/output.hpp"
#include "engine/platform.hpp"
#include "engine/sources.hpp"
#include "engine/values.hpp"
#include "engine/watcher.hpp"
#include "glassloop/engine.hpp"
#include "glassloop/loop.hpp"
#include "world/script_world.hpp"

namespace glassloop {

/// The functions that host JavaScript gives to C++. `Hooks` in hosts/native.ts describes them.
enum class Hook : std::uint8_t {
  start,
  run_jobs,
  run_ticks,
  report_rejections,
  report_exception,
  promise_rejected,
  prepare_stack_trace,
  import_dynamically,
  import_meta,
  evaluate_synthetic,
  before_exit,
  exit,
  finish,
  instrument,
  collect,
  woken,
};
inline constexpr std::array hook_names{
    "start",           "runJobs",           "runTicks",          "reportRejections",
    "reportException", "promiseRejected",   "prepareStackTrace", "importDynamically",
    "importMeta",      "evaluateSynthetic", "beforeExit",        "exit",
    "finish",          "instrument",        "collect",           "woken"};

/// What an isolate's data slots point to: its Realm, and the text of `Snapshot::library`.
inline constexpr std::uint32_t realm_slot = 0;
inline constexpr std::uint32_t library_slot = 1;

/// A start-up snapshot whose context 0 holds a host, with its hooks as the context's data. Its
/// default context is a bare one, for node:vm.
struct Snapshot {
  v8::StartupData blob;
  const std::intptr_t* natives;
  std::string_view library;  ///< The sources that the host compiles on demand.
};

/// An isolate, with what must last as long as it does. One that goes from run to run keeps the code
/// that it has compiled, and each run needs only a new context.
struct Isolate {
  Snapshot snapshot;
  std::shared_ptr<BufferAllocator> allocator;
  AllocatedIsolate allocated;
  /// The sources of the library that have been asked for, by their offsets.
  std::map<int, v8::Eternal<v8::String>> library;
};

/// One isolate and its one context, as the Engine of a loop.
class Realm final : public Engine {
 public:
  struct Options {
    Snapshot snapshot;
    ScriptWorld* world;
    Output* output;
    Watcher* watcher;  ///< May be null.
    Limits limits;
    bool may_block;  ///< Whether Atomics.wait is allowed.
    /// From the release() of a realm that had the same options. May be null.
    std::shared_ptr<Isolate> used;
  };

  /// The realm takes the loop, whose jobs can hold V8's objects and so must go first.
  Realm(std::unique_ptr<Loop> loop, const Options& options);
  ~Realm() override;

  /// For when the run is over: clears the isolate of what the run has left in it, and gives it for
  /// another realm to have once this one has gone. It gives null if that cannot be done.
  std::shared_ptr<Isolate> release();

  static Realm* find(v8::Isolate* isolate) {
    return static_cast<Realm*>(isolate->GetData(realm_slot));
  }

  /// Everything below needs one of these on the stack.
  class Scope {
   public:
    explicit Scope(Realm& realm)
        : isolate_(realm.isolate()), handles_(realm.isolate()), context_(realm.context()) {}

   private:
    v8::Isolate::Scope isolate_;
    v8::HandleScope handles_;
    v8::Context::Scope context_;
  };

  /// The one way into JavaScript from the loop. It counts the depth of the script stack, reports
  /// an exception to the host, and returns nothing if there was one. When the callee is a
  /// script and its return leaves the stack empty, the host's checkpoint follows.
  enum class Callee : bool { host, script };
  v8::MaybeLocal<v8::Value> enter(Callee callee, Value function, Value receiver,
                                  std::span<Value> arguments);
  v8::MaybeLocal<v8::Value> enter(Hook hook, std::initializer_list<Value> arguments = {});
  /// Calls a hook on behalf of running JavaScript, which gets any exception.
  v8::MaybeLocal<v8::Value> ask(Hook hook, std::initializer_list<Value> arguments);

  Completion run_jobs(Slot first) override;
  void run_microtasks() override;
  [[nodiscard]] bool has_ticks() const override { return flags_->ticks != 0; }
  Completion run_ticks() override;
  Rejections report_rejections() override;
  void housekeep() override;

  /// Ends the run from inside: no more JavaScript runs.
  void exit(int status);
  [[nodiscard]] std::optional<int> exit_status() const { return exit_status_; }

  /// Ends a run whose script cannot be read.
  void refuse(std::string reason) {
    refusal_ = std::move(reason);
    exit(1);
  }
  [[nodiscard]] const std::optional<std::string>& refusal() const { return refusal_; }

  /// The script has failed on a global that only the other host has.
  void note_wrong_host() { wrong_host_ = true; }
  [[nodiscard]] bool wrong_host() const { return wrong_host_; }

  /// The clock, as a script reads it.
  TimePoint read_clock();
  /// What Date.now() says.
  double date_now();

  [[nodiscard]] v8::Isolate* isolate() const { return isolate_->allocated.get(); }
  [[nodiscard]] v8::Local<v8::Context> context() const { return context_.Get(isolate()); }
  [[nodiscard]] Loop& loop() const { return *loop_; }
  [[nodiscard]] ScriptWorld& world() const { return *world_; }
  [[nodiscard]] Output& output() const { return *output_; }
  [[nodiscard]] Watcher* watcher() const { return watcher_; }
  /// The realm's one object of a type, for natives to keep their state in. It is made from the
  /// realm on first use, and destroyed before the loop and the isolate are.
  template <typename State>
  State& state() {
    static constexpr char key = 0;
    std::shared_ptr<void>& held = states_[&key];
    if (!held) held = std::make_shared<State>(*this);
    return *static_cast<State*>(held.get());
  }
  [[nodiscard]] auto& library() const { return isolate_->library; }
  Guard& guard() { return guard_; }
  Sources& sources() { return sources_; }
  Modules& modules() { return modules_; }

 private:
  /// Shared with host JavaScript, so that an empty drain never has to call it.
  struct Flags {
    std::int32_t ticks;
    std::int32_t rejections;
  };

  void initialise(const Options& options);
  void install_callbacks() const;
  void take_hooks();
  void report(Value exception, v8::Local<v8::Message> message);
  [[nodiscard]] v8::Local<v8::Function> function(Hook hook) const;

  ScriptWorld* world_;
  Output* output_;
  Watcher* watcher_;
  std::chrono::sys_time<Duration> origin_;

  // In this order: the isolate outlives all its handles.
  std::shared_ptr<Isolate> isolate_;
  Guard guard_;
  v8::Global<v8::Context> context_;
  std::array<v8::Global<v8::Function>, hook_names.size()> hooks_;
  std::shared_ptr<v8::BackingStore> flags_store_;
  Flags* flags_ = nullptr;
  Sources sources_;
  Modules modules_;
  std::unique_ptr<Loop> loop_;
  std::map<const void*, std::shared_ptr<void>> states_;

  int script_depth_ = 0;
  bool wrong_host_ = false;
  std::optional<std::string> refusal_;
  std::optional<int> exit_status_;
};

}  // namespace glassloop
