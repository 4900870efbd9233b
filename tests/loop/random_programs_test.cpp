// Random programs on both loops. Whatever they do, every job runs once or is cancelled, none runs
// early, the observer hears a consistent story, and being observed changes nothing.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>

#include "glassloop/browser_loop.hpp"
#include "glassloop/node_loop.hpp"
#include "support/seams.hpp"

namespace glassloop::test {
namespace {

class RandomChooser final : public Chooser {
 public:
  explicit RandomChooser(unsigned seed) : random_(seed) {}
  std::size_t choose(const Choice& /*choice*/) override { return random_() % 4 == 0 ? 1 : 0; }

 private:
  std::mt19937 random_;
};

template <typename LoopType>
class Program {
 public:
  Program(unsigned seed, bool observed)
      : random_(seed), chooser_(seed), loop_({&world_, &chooser_, observed ? &audit_ : nullptr}) {}

  /// The number and time of each callback.
  std::vector<std::pair<std::size_t, TimePoint>> run() {
    loop_.run_now(JobKind::script, [this] {
      for (int i = 0; i < 4; ++i) act();
    });
    loop_.run();
    for (const Made& job : made_) RC_ASSERT(job.cancelled || job.runs == job.wanted);
    RC_ASSERT(audit_.all_over());
    return log_;
  }

 private:
  struct Made {
    JobHandle handle;
    TimePoint earliest;
    int wanted = 1;
    int runs = 0;
    bool cancelled = false;
  };

  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }

  void act() {
    constexpr std::size_t most_jobs = 60;
    for (unsigned steps = below(4); steps > 0 && made_.size() < most_jobs; --steps) {
      const unsigned what = below(10);
      if (what == 0) {
        world_.work(std::chrono::microseconds(below(30'000)));
      } else if (what == 1 && !made_.empty()) {
        Made& victim = made_[below(made_.size())];
        victim.cancelled = true;
        loop_.cancel(victim.handle);
      } else if (what == 2) {
        engine_.queue_microtask([this] { act(); });
      } else {
        make(what);
      }
    }
  }

  void make(unsigned what) {
    const std::size_t number = made_.size();
    const Milliseconds delay(1 + below(12));
    Callback body = [this, number] {
      Made& job = made_[number];
      EXPECT_FALSE(job.cancelled);
      EXPECT_GE(world_.now(), job.earliest);
      log_.emplace_back(number, world_.now());
      if (++job.runs == job.wanted) loop_.cancel(job.handle);
      act();
    };
    const TimePoint due = std::chrono::floor<Milliseconds>(world_.now()) + delay;
    if (what < 5) {
      made_.push_back({loop_.set_timeout(delay, std::move(body)), due});
    } else if (what == 5) {
      made_.push_back({loop_.set_interval(delay, std::move(body)), due, 3});
    } else {
      made_.push_back({make_other(loop_, what, std::move(body)), {}});
    }
  }

  JobHandle make_other(NodeLoop& loop, unsigned what, Callback body) {
    if (what == 6) return loop.set_immediate(std::move(body));
    if (what == 7) return loop.post(JobKind::io, std::move(body));
    return below(2) == 0 ? loop.post_pending(std::move(body)) : loop.post_close(std::move(body));
  }

  JobHandle make_other(BrowserLoop& loop, unsigned what, Callback body) {
    if (what == 6) return loop.request_animation_frame(std::move(body));
    if (what == 7) return loop.request_idle_callback(Milliseconds(below(3) * 10), std::move(body));
    const auto priority =
        static_cast<Priority>(std::to_underlying(Priority::user_blocking) + below(3));
    const Route route{Source::scheduler, priority, below(3)};
    if (route.group != 0) loop.set_priority(route);
    return loop.queue_task(JobKind::scheduler_task, route, Milliseconds(below(2) * 5),
                           std::move(body));
  }

  std::mt19937 random_;
  ManualWorld world_;
  RandomChooser chooser_;
  Audit audit_{world_};
  LoopType loop_;
  CallbackEngine engine_{loop_};
  std::vector<Made> made_;
  std::vector<std::pair<std::size_t, TimePoint>> log_;
};

template <typename LoopType>
bool holds_for_random_programs() {
  return rc::check([] {
    const unsigned seed = *rc::gen::resize(100, rc::gen::arbitrary<unsigned>());
    RC_ASSERT(Program<LoopType>(seed, true).run() == Program<LoopType>(seed, false).run());
  });
}

TEST(RandomPrograms, Node) { EXPECT_TRUE(holds_for_random_programs<NodeLoop>()); }

TEST(RandomPrograms, Browser) { EXPECT_TRUE(holds_for_random_programs<BrowserLoop>()); }

}  // namespace
}  // namespace glassloop::test
