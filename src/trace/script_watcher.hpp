#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "engine/native.hpp"
#include "engine/watcher.hpp"
#include "trace/microtasks.hpp"
#include "trace/recorder.hpp"
#include "trace/stacks.hpp"
#include "trace/statements.hpp"

namespace glassloop::trace {

/// The Recorder's eyes inside V8.
class ScriptWatcher final : public Watcher, private ScriptView {
 public:
  enum class Detail : bool { jobs, statements };

  ScriptWatcher(Recorder& recorder, Detail detail) : recorder_(&recorder), detail_(detail) {}

  Value attach(Realm& realm) override;
  void deadlocked(const std::string& who_waits) override {
    recorder_->findings().deadlock(who_waits);
  }
  void detach(bool emptied) override;
  [[nodiscard]] bool probes() const override { return detail_ == Detail::statements; }
  void probes_refused(const std::string& file) override;
  void checkpoint_abandoned() override { microtasks_->abandon(); }
  void blocked(Duration time) override {
    recorder_->findings().blocked_at(recorder_->locate(), time);
  }
  void clock_read() override;

 private:
  PlaceId locate() override { return stacks_->top(); }
  void mark() override { microtasks_->mark(); }
  Folded take_folded_statements() override;

  template <auto method>
  Value function();
  Value probe_watch();
  void queue_microtask(Call call);
  void message(Call call);
  void painted(Call call);
  void error(Call call);
  void keep_sampling(const std::stop_token& finished);
  void sample();

  Recorder* recorder_;
  Detail detail_;
  Realm* realm_ = nullptr;
  std::unique_ptr<Stacks> stacks_;
  std::unique_ptr<Microtasks> microtasks_;
  std::unique_ptr<Statements> statements_;

  std::atomic<int> ticks_ = 0;  // since the last sample
  std::jthread sampler_;
};

}  // namespace glassloop::trace
