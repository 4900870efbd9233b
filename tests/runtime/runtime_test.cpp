#include "hosts/runtime.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "support/seams.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop::test {
namespace {

using testing::ElementsAre;

struct Capture final : Output {
  std::string text;
  void write(Stream /*stream*/, std::string_view more) override { text += more; }
};

struct Simulation {
  SimulatedWorld world{Charges{}};
  Audit audit{world};
  Capture output;

  Ending run(Host host, std::string text) {
    return run_script({.host = host, .name = "[eval]", .text = std::move(text), .directory = "/"},
                      {.world = &world, .output = &output, .observer = &audit});
  }
};

TEST(Runtime, ObserverHearsNodeJobsWithTheirCauses) {
  Simulation simulation;
  simulation.run(Host::node,
                 "setTimeout(() => { setImmediate(() => {}); process.nextTick(() => {}); })");
  EXPECT_THAT(simulation.audit.story(),
              ElementsAre("script", "timeout from script", "tick from timeout",
                          "immediate from timeout", "beforeExit event", "exit event"));
  EXPECT_TRUE(simulation.audit.all_over());
}

TEST(Runtime, ObserverHearsBrowserJobsWithTheirCauses) {
  Simulation simulation;
  simulation.run(Host::browser, "requestAnimationFrame(() => postMessage(1))");
  EXPECT_THAT(simulation.audit.story(), ElementsAre("script", "event from script", "frame",
                                                    "animation frame callback from script",
                                                    "message from animation frame callback"));
  EXPECT_TRUE(simulation.audit.all_over());
}

TEST(Runtime, RunsOnSeveralThreadsShareNothing) {
  std::array<Simulation, 3> simulations;
  {
    std::vector<std::jthread> threads;
    threads.reserve(simulations.size());
    for (std::size_t i = 0; i < simulations.size(); ++i) {
      threads.emplace_back([&, i] {
        simulations.at(i).run(
            Host::node,
            std::format(
                "globalThis.runs = (globalThis.runs ?? 0) + 1;"
                "setTimeout(() => console.log(runs, new Date().getUTCHours()), {} * 3600e3)",
                i + 1));
      });
    }
  }
  EXPECT_EQ(simulations[0].output.text, "1 1\n");
  EXPECT_EQ(simulations[1].output.text, "1 2\n");
  EXPECT_EQ(simulations[2].output.text, "1 3\n");
}

TEST(Runtime, ExitEndsTheRunAndNotTheProcess) {
  Simulation simulation;
  const Ending ending = simulation.run(Host::node, "process.exit(3); console.log('after')");
  EXPECT_EQ(ending.status, 3);
  EXPECT_EQ(simulation.output.text, "");
}

}  // namespace
}  // namespace glassloop::test
