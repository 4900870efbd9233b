#pragma once

#include <vector>

#include "glassloop/node_loop.hpp"
#include "world/simulated/simulated_pool.hpp"

namespace glassloop {

class SimulatedPool::Queue final : public WorkQueue, private SteppedPool {
 public:
  Queue(SimulatedPool& pool, ScriptWorld& world, NodeLoop& loop, Printer printer);
  ~Queue() override;

  void submit(std::shared_ptr<Work> work, JobHandle request) override;
  void run(Work& work) override;
  [[nodiscard]] bool wants_words() const override {
    return loop_->chooser() != nullptr && loop_->chooser()->wants_words();
  }

  [[nodiscard]] NodeLoop& loop() const { return *loop_; }
  [[nodiscard]] bool is_in(const ScriptWorld& world) const { return world_ == &world; }
  [[nodiscard]] bool has_reports() const { return !finished_.empty(); }
  void finish(JobHandle request) { finished_.push_back(request); }
  void wake() { world_->wake(); }
  std::string_view step(Work& work, TimePoint time);

 private:
  [[nodiscard]] TimePoint next_event() const override;
  void catch_up() override;
  void deliver() override;

  SimulatedPool* pool_;
  ScriptWorld* world_;
  NodeLoop* loop_;
  Printer printer_;
  std::size_t unfinished_ = 0;
  std::vector<JobHandle> finished_;
};

}  // namespace glassloop
