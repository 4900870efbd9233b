#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <set>
#include <thread>

#include "glassloop/node_loop.hpp"
#include "world/real/real_world.hpp"

namespace glassloop {
namespace {

class Errand final : public Work {
 public:
  explicit Errand(std::function<void()> body) : body_(std::move(body)) {}

  std::string_view step(Disk& /*disk*/) override {
    body_();
    return {};
  }
  [[nodiscard]] bool changes() const override { return true; }
  [[nodiscard]] bool writes() const override { return true; }

 private:
  std::function<void()> body_;
};

struct Results final : Observer {
  Phase phase{};
  std::vector<Phase> phases;
  void entered(Phase next) override { phase = next; }
  void started(JobId /*job*/) override { phases.push_back(phase); }
};

struct Pull final : Engine {
  explicit Pull(Loop& given) : loop(&given) { given.set_engine(*this); }
  Completion run_jobs(Slot /*first*/) override {
    loop->next_job();
    return Completion::returned;
  }
  Loop* loop;
};

TEST(ThreadPool, RunsFourAtOnceAndReportsInThePollPhase) {
  constexpr std::size_t count = 1000;
  RealWorld world;
  Results results;
  NodeLoop loop({.world = &world, .observer = &results});
  const Pull engine(loop);
  const auto queue = world.open_work_queue(loop, {});
  std::latch together(pool_threads);
  std::vector<std::thread::id> threads(count);
  for (std::size_t i = 0; i < count; ++i) {
    queue->submit(std::make_shared<Errand>([&, i] {
                    if (i < pool_threads) together.arrive_and_wait();
                    threads[i] = std::this_thread::get_id();
                  }),
                  loop.begin_request("errand"));
  }
  loop.run();
  EXPECT_EQ(std::set(std::from_range, threads).size(), pool_threads);
  EXPECT_EQ(results.phases, std::vector(count, Phase::poll));
}

TEST(ThreadPool, FinishesItsWorkThoughTheLoopHasGone) {
  std::atomic<int> done = 0;
  {
    RealWorld world;
    NodeLoop loop({&world});
    const auto queue = world.open_work_queue(loop, {});
    for (int i = 0; i < 100; ++i)
      queue->submit(std::make_shared<Errand>([&] { ++done; }), loop.begin_request("errand"));
  }
  EXPECT_EQ(done, 100);
}

}  // namespace
}  // namespace glassloop
