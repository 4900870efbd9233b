// Work that only computes, and the three natives that each kind of it needs. A kind is made from
// the arguments of a Call.
#pragma once

#include <utility>

#include "hosts/node/pool.hpp"

namespace glassloop {

class Computation : public Work {
 public:
  void finish() {
    if (!std::exchange(finished_, true)) compute();
  }
  /// What host JavaScript gets once it has finished.
  [[nodiscard]] virtual Value outcome(v8::Isolate* isolate) const = 0;

  std::string_view step(Disk& /*disk*/) final {
    finish();
    return {};
  }
  [[nodiscard]] bool changes() const final { return false; }

 private:
  virtual void compute() = 0;

  bool finished_ = false;
};

template <typename Kind>
void compute_now(Call call) {
  Kind work(call);
  work.finish();
  call.give(work.outcome(call.isolate()));
}

/// The argument at `label` names the job.
template <typename Kind, int label>
void start_computing(Call call) {
  const auto work = std::make_shared<Kind>(call);
  // A simulated pool works on this thread, where it would pass for a long task.
  if (call.realm().world().simulated()) {
    const Unmetered unmetered(call.realm().world());
    work->finish();
  }
  call.give(call.realm().state<Pool>().start(call, work, label));
}

inline void finish_computing(Call call) {
  call.give(call.realm().state<Pool>().take<Computation>(call)->outcome(call.isolate()));
}

}  // namespace glassloop
