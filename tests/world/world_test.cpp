#include <gtest/gtest.h>

#include <ctime>
#include <thread>

#include "glassloop/node_loop.hpp"
#include "world/real/real_world.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {
namespace {

using namespace std::chrono_literals;

void burn(Milliseconds cpu_time) {
  const std::clock_t end = std::clock() + (cpu_time.count() * CLOCKS_PER_SEC / 1000);
  while (std::clock() < end) {
  }
}

TEST(RealWorld, AnotherThreadWakesASleepingLoop) {
  RealWorld world;
  NodeLoop loop({&world});
  KeepAlive token = loop.keep_alive("answer");
  bool answered = false;
  const std::jthread other([&] {
    std::this_thread::sleep_for(10ms);
    loop.post_from_any_thread(JobKind::io, [&] {
      answered = true;
      token = {};
    });
  });
  loop.run();
  EXPECT_TRUE(answered);
}

TEST(RealWorld, IdleLoopSleepsOnceForEachTimer) {
  struct Sleeps final : Observer {
    int count = 0;
    void sleeping(TimePoint /*deadline*/) override { ++count; }
  } sleeps;
  RealWorld world;
  NodeLoop loop({.world = &world, .observer = &sleeps});
  loop.set_timeout(50ms, [] {});
  loop.run();
  EXPECT_LE(sleeps.count, 1);
  EXPECT_GE(world.now(), TimePoint(49ms));
}

TEST(SimulatedWorld, OnlyAScriptsLookAtTheClockMovesIt) {
  SimulatedWorld world(Charges{});
  world.read_clock(World::Reader::loop);
  EXPECT_EQ(world.now(), TimePoint());
  world.read_clock(World::Reader::script);
  EXPECT_EQ(world.now(), TimePoint(1us));
}

TEST(SimulatedWorld, LightTasksAndPausedWorkAreFree) {
  SimulatedWorld world;
  for (int task = 0; task < 4; ++task) {
    world.begin_task();
    burn(20ms);
  }
  world.begin_task();
  {
    const Unmetered unmetered(world);
    burn(80ms);
  }
  world.read_clock(World::Reader::script);
  EXPECT_TRUE(world.charges().empty());
}

TEST(SimulatedWorld, HeavyWorkIsChargedAndReplayed) {
  SimulatedWorld measured;
  measured.begin_task();
  burn(80ms);
  EXPECT_GE(measured.read_clock(World::Reader::script), TimePoint(50ms));

  SimulatedWorld replayed(measured.charges());
  replayed.begin_task();
  replayed.read_clock(World::Reader::script);
  EXPECT_EQ(replayed.now(), measured.now());
  EXPECT_TRUE(replayed.used_all_charges());
}

}  // namespace
}  // namespace glassloop
