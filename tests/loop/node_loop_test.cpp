#include "glassloop/node_loop.hpp"

#include <gmock/gmock.h>

#include <memory>

#include "support/seams.hpp"

namespace glassloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class NodeLoopTest : public testing::Test, public Bench<NodeLoop> {};

TEST_F(NodeLoopTest, TurnRunsThePhasesInOrder) {
  run([&] {
    loop.post_close([&] {
      log.emplace_back("close");
      world.work(5ms);
    });
    loop.set_timeout(1ms, say("timer"));
    loop.set_immediate(say("check"));
    loop.post(JobKind::io, say("poll"));
    loop.post_pending(say("pending"));
  });
  EXPECT_THAT(log, ElementsAre("pending", "poll", "check", "close", "timer"));
  EXPECT_THAT(audit.phases(), ElementsAre(Phase::timers, Phase::pending, Phase::idle_prepare,
                                          Phase::poll, Phase::check, Phase::close, Phase::timers));
}

TEST_F(NodeLoopTest, DrainAlternatesTicksAndMicrotasks) {
  run([&] {
    engine.queue_microtask([&] {
      engine.next_tick(say("tick from microtask"));
      engine.queue_microtask(say("second microtask"));
    });
    engine.next_tick(say("tick"));
  });
  EXPECT_THAT(log, ElementsAre("tick", "second microtask", "tick from microtask"));
}

TEST_F(NodeLoopTest, OverdueListRunsWhole) {
  run([&] {
    loop.set_timeout(10ms, say("due at 10"));
    loop.set_timeout(30ms, say("due at 30"));
    world.work(25ms);
    loop.set_timeout(10ms, say("due at 35"));
    world.work(25ms);
  });
  EXPECT_THAT(log, ElementsAre("due at 10", "due at 35", "due at 30"));
}

TEST_F(NodeLoopTest, IntervalCountsFromBeforeItsCallbackAndNeverCatchesUp) {
  JobHandle interval;
  run([&] {
    interval = loop.set_interval(10ms, [&] {
      say_time()();
      world.work(log.size() == 2 ? 35ms : 3ms);
      if (log.size() == 4) loop.cancel(interval);
    });
  });
  EXPECT_THAT(log, ElementsAre("10", "20", "56", "66"));
}

TEST_F(NodeLoopTest, CloseCallbacksRunNewestFirst) {
  run([&] {
    loop.post_close(say("older"));
    loop.post_close(say("newer"));
  });
  EXPECT_THAT(log, ElementsAre("newer", "older"));
}

TEST_F(NodeLoopTest, PortsAreVisitedInCreationOrder) {
  const PortId first = loop.open_port();
  const PortId second = loop.open_port();
  const PortId third = loop.open_port();
  for (const PortId port : {first, second, third}) loop.set_port_started(port, true);
  run([&] {
    loop.post_to_port(second, JobKind::message, [&] {
      loop.post_to_port(first, JobKind::message, say("earlier port"));
      loop.post_to_port(third, JobKind::message, say("later port"));
    });
    loop.set_immediate([&] { loop.set_immediate(say("second turn")); });
    loop.set_immediate(say("first turn"));
  });
  EXPECT_THAT(log, ElementsAre("later port", "first turn", "earlier port", "second turn"));
}

TEST_F(NodeLoopTest, UnreferencedWorkDoesNotHoldTheLoop) {
  run([&] {
    loop.set_referenced(loop.set_timeout(5ms, say("early")), false);
    loop.set_referenced(loop.set_timeout(50ms, say("late")), false);
    loop.set_timeout(10ms, say("keeper"));
  });
  EXPECT_THAT(log, ElementsAre("early", "keeper"));
}

TEST_F(NodeLoopTest, KeepAliveHoldsTheLoopAndSaysWhy) {
  KeepAlive token = loop.keep_alive("download");
  EXPECT_TRUE(loop.alive());
  EXPECT_THAT(loop.holders(), ElementsAre("1 download"));
  token = {};
  EXPECT_FALSE(loop.alive());
}

TEST_F(NodeLoopTest, TurnWithoutWaitingLetsNoTimePass) {
  loop.set_timeout(10ms, say("timer"));
  loop.turn(Loop::Wait::no);
  EXPECT_EQ(world.milliseconds(), 0);
  world.work(10ms);
  loop.turn(Loop::Wait::no);
  EXPECT_THAT(log, ElementsAre("timer"));
}

TEST_F(NodeLoopTest, StaleHandleCancelsNothing) {
  const JobHandle gone = loop.set_immediate(say("first"));
  loop.run();
  EXPECT_EQ(loop.set_immediate(say("same slot")).slot, gone.slot);
  loop.cancel(gone);
  loop.run();
  EXPECT_THAT(log, ElementsAre("first", "same slot"));
}

TEST_F(NodeLoopTest, CallbackThatCancelsItselfKeepsWhatItOwnsUntilItReturns) {
  JobHandle interval;
  auto owned = std::make_shared<std::string>("still here");
  const std::weak_ptr watch = owned;
  run([&] {
    interval = loop.set_interval(1ms, [&, owned = std::move(owned)] {
      loop.cancel(interval);
      loop.set_immediate([&] { log.emplace_back(watch.expired() ? "gone" : "leaked"); });
      log.push_back(*owned);
    });
  });
  EXPECT_THAT(log, ElementsAre("still here", "gone"));
}

TEST_F(NodeLoopTest, DueListRunsOnWhileOtherListsComeAndGo) {
  std::vector<JobHandle> others;
  run([&] {
    loop.set_timeout(1ms, [&] {
      for (auto delay = 2ms; delay < 1s; ++delay) others.push_back(loop.set_timeout(delay));
    });
    loop.set_timeout(1ms, [&] {
      for (const JobHandle other : others) loop.cancel(other);
    });
    loop.set_timeout(1ms, say_time());
  });
  EXPECT_THAT(log, ElementsAre("1"));
  EXPECT_EQ(world.milliseconds(), 1);
}

TEST_F(NodeLoopTest, JobsAndStepsFromOtherThreadsKeepTheirOrder) {
  run([&] {
    loop.post_from_any_thread(JobKind::io, say("first"));
    loop.call_from_any_thread([&] { loop.post(JobKind::io, say("second")); });
    loop.post_from_any_thread(JobKind::io, [&] {
      log.emplace_back("third");
      loop.post_from_any_thread(JobKind::io, say("fourth"));
    });
  });
  EXPECT_THAT(log, ElementsAre("first", "second", "third", "fourth"));
}

TEST_F(NodeLoopTest, ChooserCanLetATimeoutBeatAnImmediate) {
  chooser.take(ChoiceKind::clock_tick, {2});
  run([&] {
    loop.set_timeout(1ms, say("timeout"));
    loop.set_immediate(say("immediate"));
  });
  EXPECT_THAT(log, ElementsAre("timeout", "immediate"));
}

TEST_F(NodeLoopTest, ChooserCanWakeTheLoopLate) {
  chooser.take(ChoiceKind::wake_up, {1});
  run([&] {
    loop.set_timeout(5ms, [&] { loop.set_immediate(say("immediate")); });
    loop.set_timeout(8ms, say("second list"));
  });
  EXPECT_THAT(log, ElementsAre("second list", "immediate"));
}

}  // namespace
}  // namespace glassloop::test
