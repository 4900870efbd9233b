// Stand-ins for the three seams.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <map>
#include <string>
#include <vector>

#include "glassloop/callback_engine.hpp"
#include "glassloop/loop.hpp"

namespace glassloop::test {

/// A clock that moves only when the loop sleeps or a test moves it.
class ManualWorld final : public World {
 public:
  [[nodiscard]] TimePoint now() const override { return now_; }
  bool wait(TimePoint deadline) override {
    if (deadline != never) now_ = std::max(now_, deadline);
    return deadline != never;
  }
  void wake() override {}

  void work(Duration time) { now_ += time; }
  [[nodiscard]] long milliseconds() const { return now_.time_since_epoch() / Milliseconds(1); }

 private:
  TimePoint now_;
};

/// Takes the second option of the choices of one kind whose numbers, from 1, are listed.
class Departures final : public Chooser {
 public:
  void take(ChoiceKind kind, std::vector<int> numbers) {
    kind_ = kind;
    numbers_ = std::move(numbers);
  }
  std::size_t choose(const Choice& choice) override {
    return choice.kind == kind_ && std::ranges::contains(numbers_, ++count_) ? 1 : 0;
  }

 private:
  ChoiceKind kind_{};
  std::vector<int> numbers_;
  int count_ = 0;
};

/// Fails the test if a job's life breaks the Observer's contract.
class Audit final : public Observer {
 public:
  enum class Stage : std::uint8_t { created, due, queued, started, over };
  struct Record {
    NewJob job;
    Stage stage = Stage::created;
  };

  explicit Audit(const World& world) : world_(&world) {}

  void created(const NewJob& job) override {
    EXPECT_TRUE(job.cause == JobId::none || records_.contains(job.cause));
    EXPECT_TRUE(records_.emplace(job.id, job).second);
  }
  void due(JobId job) override {
    EXPECT_NE(records_.at(job).job.deadline, never);
    advance(job, Stage::due);
  }
  void queued(JobId job, Source /*source*/) override { advance(job, Stage::queued); }
  void started(JobId job) override {
    const Record& record = records_.at(job);
    const JobKind kind = record.job.kind;
    EXPECT_TRUE(record.stage == Stage::queued || kind == JobKind::script ||
                kind == JobKind::before_exit || kind == JobKind::exit);
    advance(job, Stage::started);
    stack_.push_back(job);
    order_.push_back(job);
  }
  void finished(JobId job, Completion /*completion*/) override {
    EXPECT_EQ(stack_.back(), job);
    stack_.pop_back();
    advance(job, Stage::over);
  }
  void cancelled(JobId job) override {
    EXPECT_LT(records_.at(job).stage, Stage::started);
    advance(job, Stage::over);
  }
  void entered(Phase phase) override { phases_.push_back(phase); }
  void sleeping(TimePoint deadline) override { EXPECT_GE(deadline, world_->now()); }

  /// Each job that ran, as "kind" or "kind from kind".
  [[nodiscard]] std::vector<std::string> story() const {
    std::vector<std::string> lines;
    for (const JobId id : order_) {
      const NewJob& job = records_.at(id).job;
      lines.emplace_back(name(job.kind));
      if (job.cause != JobId::none)
        lines.back() += std::format(" from {}", name(records_.at(job.cause).job.kind));
    }
    return lines;
  }
  [[nodiscard]] bool all_over() const {
    return std::ranges::all_of(records_,
                               [](const auto& entry) { return entry.second.stage == Stage::over; });
  }
  [[nodiscard]] const std::vector<Phase>& phases() const { return phases_; }

 private:
  void advance(JobId job, Stage stage) {
    EXPECT_LT(std::exchange(records_.at(job).stage, stage), stage);
  }

  const World* world_;
  std::map<JobId, Record> records_;
  std::vector<JobId> stack_;
  std::vector<JobId> order_;
  std::vector<Phase> phases_;
};

/// A loop on all three, with a log for its callbacks to write to.
template <typename LoopType>
struct Bench {
  ManualWorld world;
  Departures chooser;
  Audit audit{world};
  LoopType loop{{&world, &chooser, &audit}};
  CallbackEngine engine{loop};
  std::vector<std::string> log;

  Callback say(std::string text) {
    return [this, text = std::move(text)] { log.push_back(text); };
  }
  Callback say_time() {
    return [this] { log.push_back(std::to_string(world.milliseconds())); };
  }
  void run(Callback script) {
    loop.run_now(JobKind::script, std::move(script));
    loop.run();
  }
};

}  // namespace glassloop::test
