#include "trace/script_watcher.hpp"

#include <condition_variable>
#include <mutex>

namespace glassloop::trace {

using namespace std::chrono_literals;

namespace {

constexpr Duration sampling_period = 5ms;

void is_host_function(const v8::FunctionCallbackInfo<v8::Value>& info) {
  const Call call(info);
  call.give(call[0]->IsFunction() &&
            to_text(call.isolate(), call[0].As<v8::Function>()->GetScriptOrigin().ResourceName())
                .starts_with(internal_scheme));
}

}  // namespace

// A JavaScript function that calls a method of the watcher, or of its Statements.
template <auto method>
Value ScriptWatcher::function() {
  const auto callback = [](const v8::FunctionCallbackInfo<v8::Value>& info) {
    auto& watcher = static_cast<ScriptWatcher&>(*Call(info).realm().watcher());
    if constexpr (std::invocable<decltype(method), Statements&, Call>) {
      watcher.microtasks_->notice();
      std::invoke(method, *watcher.statements_, Call(info));
    } else {
      std::invoke(method, watcher, Call(info));
    }
  };
  return v8::Function::New(realm_->context(), callback).ToLocalChecked();
}

Value ScriptWatcher::probe_watch() {
  statements_ = std::make_unique<Statements>(*realm_, *recorder_, *stacks_);
  constexpr auto note = [](ScriptWatcher& watcher, Call call) {
    watcher.recorder_->note(call.text(0));
  };
  return make_record(realm_->isolate(),
                     {{"counters", statements_->counters()},
                      {"reserve", function<&Statements::reserve>()},
                      {"addFile", function<&Statements::add_file>()},
                      {"wants", function<&Statements::wants>()},
                      {"step", function<&Statements::step>()},
                      {"note", function<+note>()},
                      {"isHostFunction",
                       v8::Function::New(realm_->context(), is_host_function).ToLocalChecked()}});
}

Value ScriptWatcher::attach(Realm& realm) {
  realm_ = &realm;
  stacks_ = std::make_unique<Stacks>(realm, recorder_->log());
  microtasks_ = std::make_unique<Microtasks>(realm, *recorder_, *stacks_);
  recorder_->set_view(this);
  sampler_ = std::jthread([this](const std::stop_token& finished) { keep_sampling(finished); });
  return make_record(
      realm.isolate(),
      {{"queueMicrotask", function<&ScriptWatcher::queue_microtask>()},
       {"message", function<&ScriptWatcher::message>()},
       {"painted", function<&ScriptWatcher::painted>()},
       {"error", function<&ScriptWatcher::error>()},
       {"probes", probes() ? probe_watch() : v8::Undefined(realm.isolate()).As<v8::Value>()}});
}

void ScriptWatcher::detach(bool emptied) {
  sampler_ = {};
  const bool stopped = !emptied && !realm_->exit_status();
  recorder_->close(realm_->loop(), stopped);
  if (emptied) microtasks_->report_stuck_awaits();
  recorder_->set_view(nullptr);
  realm_ = nullptr;
  if (!emptied) microtasks_->close();
  statements_.reset();
  microtasks_.reset();
  stacks_.reset();
}

void ScriptWatcher::probes_refused(const std::string& file) {
  recorder_->note(
      file + " is shown job by job, without its statements: V8 would not compile it with probes");
}

Folded ScriptWatcher::take_folded_statements() {
  return statements_ ? statements_->take_folded() : Folded();
}

void ScriptWatcher::queue_microtask(Call call) {
  // In the order of `Role` in hosts/web/jobs.ts.
  constexpr std::array roles{role::callback, role::module, role::mutation};
  microtasks_->queue(call[0].As<v8::Function>(),
                     roles.at(static_cast<std::size_t>(call.integer(1))));
}

void ScriptWatcher::message(Call call) {
  recorder_->message(call.flag(0) ? EventType::sent : EventType::received,
                     static_cast<std::int64_t>(call.number(1)));
}

void ScriptWatcher::painted(Call call) { recorder_->painted(call.text(0)); }

void ScriptWatcher::error(Call call) {
  PlaceId place = 0;
  if (call[2]->IsObject()) {
    const auto get = [&](std::string_view key) {
      return call[2]
          .As<v8::Object>()
          ->Get(call.context(), to_js(call.isolate(), key))
          .FromMaybe(call[0]);
    };
    const int line = get("line")->Int32Value(call.context()).FromMaybe(0);
    const int column = get("column")->Int32Value(call.context()).FromMaybe(0) + 1;
    place = recorder_->log().place(
        {stacks_->file(to_text(call.isolate(), get("file"))), line, column, line});
  }
  recorder_->error(call.flag(0), call.text(1), place);
}

void ScriptWatcher::clock_read() {
  if (!realm_ || !recorder_->findings().clock_read()) return;
  // Optimised code keeps no frame to read while it calls Date.now(), but does at an interrupt.
  realm_->isolate()->RequestInterrupt(
      [](v8::Isolate*, void* data) {
        const auto* self = static_cast<ScriptWatcher*>(data);
        if (self->realm_) self->recorder_->findings().spun_at(self->stacks_->sample());
      },
      this);
}

// An interrupt waits for the script to run, so there is never more than one on its way.
void ScriptWatcher::keep_sampling(const std::stop_token& finished) {
  std::mutex mutex;
  std::condition_variable_any wake_up;
  std::unique_lock lock(mutex);
  while (!wake_up.wait_for(lock, finished, sampling_period,
                           [&] { return finished.stop_requested(); })) {
    if (ticks_++ > 0) continue;
    realm_->isolate()->RequestInterrupt(
        [](v8::Isolate*, void* self) { static_cast<ScriptWatcher*>(self)->sample(); }, this);
  }
}

void ScriptWatcher::sample() {
  if (!realm_) return;
  recorder_->time_passed(ticks_.exchange(0));
  recorder_->findings().sampled_at(stacks_->sample());
  recorder_->log().flush();
}

}  // namespace glassloop::trace
