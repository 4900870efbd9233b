#include "glassloop/callback_engine.hpp"

namespace glassloop {

void CallbackEngine::queue_microtask(Callback callback) {
  microtasks_.emplace_back(loop_->engine_job_queued(JobKind::microtask, Source::microtasks),
                           std::move(callback));
}

void CallbackEngine::next_tick(Callback callback) {
  ticks_.emplace_back(loop_->engine_job_queued(JobKind::tick, Source::ticks), std::move(callback));
}

Completion CallbackEngine::run_ticks() {
  drain(ticks_);
  return Completion::returned;
}

void CallbackEngine::drain(Queue& queue) {
  while (!queue.empty() && !loop_->stopped()) {
    auto [id, callback] = std::move(queue.front());
    queue.pop_front();
    loop_->engine_job_started(id);
    callback();
    loop_->engine_job_finished(Completion::returned);
  }
}

}  // namespace glassloop
