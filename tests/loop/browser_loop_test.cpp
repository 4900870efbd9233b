#include "glassloop/browser_loop.hpp"

#include <gmock/gmock.h>

#include "support/seams.hpp"

namespace glassloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class BrowserLoopTest : public testing::Test, public Bench<BrowserLoop> {
 public:
  void post(const Route& route, std::string text) {
    loop.queue_task(JobKind::scheduler_task, route, {}, say(std::move(text)));
  }
  void nest(int left) {
    if (left == 0) return;
    loop.set_timeout(0ms, [this, left] {
      say_time()();
      nest(left - 1);
    });
  }
};

TEST_F(BrowserLoopTest, MostUrgentQueueFirstThenOldestTask) {
  run([&] {
    post({Source::scheduler, Priority::background}, "background");
    post({Source::posted_message}, "message");
    post({Source::timer}, "timer");
    post({Source::posted_message}, "second message");
    post({Source::continuation}, "continuation");
    post({Source::scheduler, Priority::user_blocking}, "blocking");
  });
  EXPECT_THAT(log, ElementsAre("blocking", "continuation", "message", "timer", "second message",
                               "background"));
}

TEST_F(BrowserLoopTest, TaskKeepsItsAgeWhenItsPriorityChanges) {
  run([&] {
    post({Source::timer}, "first");
    post({Source::scheduler, Priority::background, 1}, "second");
    post({Source::timer}, "third");
    loop.set_priority({Source::scheduler, Priority::user_visible, 1});
  });
  EXPECT_THAT(log, ElementsAre("first", "second", "third"));
}

TEST_F(BrowserLoopTest, SeventhNestedTimerIsClamped) {
  run([&] { nest(8); });
  EXPECT_THAT(log, ElementsAre("0", "0", "0", "0", "0", "0", "4", "8"));
}

TEST_F(BrowserLoopTest, IntervalKeepsItsGridAndDropsMissedBeats) {
  JobHandle interval;
  run([&] {
    interval = loop.set_interval(20ms, [&] {
      say_time()();
      if (log.size() == 1) world.work(50ms);
      if (log.size() == 4) loop.cancel(interval);
    });
  });
  EXPECT_THAT(log, ElementsAre("20", "70", "80", "100"));
}

TEST_F(BrowserLoopTest, RenderingIsOneTaskWithItsStagesInOrder) {
  run([&] {
    loop.request_animation_frame([&] {
      post({Source::timer}, "task");
      engine.queue_microtask(say("microtask"));
    });
    loop.request_animation_frame(say("second callback"));
  });
  EXPECT_THAT(log, ElementsAre("microtask", "second callback", "task"));
  EXPECT_THAT(audit.phases(),
              ElementsAre(Phase::frame_callbacks, Phase::style, Phase::layout, Phase::paint));
}

TEST_F(BrowserLoopTest, WaitingInputGoesFirstAndThenItsFrame) {
  run([&] {
    loop.queue_input(1ms, [&] {
      post({Source::scheduler, Priority::user_blocking}, "task");
      loop.invalidate({}, say("paint"));
    });
    loop.queue_input(2ms, say("second input"));
    post({Source::timer}, "timer");
    world.work(5ms);
  });
  EXPECT_THAT(log, ElementsAre("second input", "paint", "task", "timer"));
}

TEST_F(BrowserLoopTest, ChangeInAFrameCallbackIsDrawnByThatFrame) {
  run([&] { loop.request_animation_frame([&] { loop.invalidate(1ms, say_time()); }); });
  EXPECT_THAT(log, ElementsAre("19"));
  EXPECT_EQ(audit.phases().size(), 4U);
}

TEST_F(BrowserLoopTest, SixtyFramesTakeOneSecond) {
  int frames = 0;
  std::function<void()> animate = [&] {
    loop.request_animation_frame([&] {
      if (++frames < 60) animate();
    });
  };
  run(animate);
  EXPECT_EQ(loop.frame_time(), TimePoint(1s));
}

TEST_F(BrowserLoopTest, IdlePeriodEndsAtTheNextTimer) {
  run([&] {
    loop.set_timeout(20ms, say("timer"));
    loop.request_idle_callback({}, [&] {
      EXPECT_EQ(loop.idle_deadline(), TimePoint(20ms));
      loop.request_idle_callback({}, say_time());
    });
  });
  EXPECT_THAT(log, ElementsAre("timer", "20"));
}

TEST_F(BrowserLoopTest, IdleTimeoutRunsTheCallbackOnABusyPage) {
  run([&] {
    loop.request_idle_callback(
        10ms, [&] { log.emplace_back(loop.idle_timed_out() ? "timed out" : "idle"); });
    world.work(15ms);
  });
  EXPECT_THAT(log, ElementsAre("timed out"));
}

TEST_F(BrowserLoopTest, ChooserCanBringAFrameBeforeAQueuedTasksSuccessor) {
  chooser.take(ChoiceKind::stall, {1});
  run([&] {
    loop.request_animation_frame(say("frame"));
    loop.set_timeout(0ms, [&] { post({Source::timer}, "task"); });
  });
  EXPECT_THAT(log, ElementsAre("frame", "task"));
}

}  // namespace
}  // namespace glassloop::test
