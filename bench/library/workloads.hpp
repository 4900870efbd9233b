// The work that each loop is timed on. A loop takes part through a class with these members:
//
//     Subject(const Setup&, Tally&)
//     arm(index, delay)        starts an idle timer
//     rearm(index, delay)      starts a counting timer again
//     post(index)              queues a callback
//     post_from_any_thread(f)
//     turn()                   runs what is ready, and does not sleep
//     run()                    runs until nothing is left
//     hold(), release()        in between, run() waits for other threads
//
// Every callback calls Tally::count(), and a run whose tally is wrong fails.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace bench {

using Milliseconds = std::chrono::milliseconds;

/// libuv and libev count a timer from the time that they read once a turn. Asio reads the clock for
/// each timer, and Glassloop asks its World. Each can do the other, so all are timed both ways.
enum class Clock : std::uint8_t { cached, fresh };

struct Setup {
  std::size_t handles = 0;  ///< Made beforehand, untimed, by the loops whose callers own them.
  Clock clock = Clock::cached;
  bool threads = false;
};

struct Tally {
  void count() { ++calls; }
  std::size_t calls = 0;
};

inline constexpr std::size_t batch = 10'000;

struct Round {
  std::size_t operations;
  std::size_t callbacks = operations;
};

/// The first round is not timed, so that every loop has its memory before the clock starts.
void time_rounds(benchmark::State& state, const Tally& tally, Round each, const auto& round) {
  round();
  for ([[maybe_unused]] const auto iteration : state) round();
  state.counters["operations"] = static_cast<double>(each.operations);
  if (tally.calls != static_cast<std::size_t>(state.iterations() + 1) * each.callbacks) {
    state.SkipWithError("the wrong number of callbacks ran");
  }
}

/// Timers are picked at random, and each gets one of `durations` delays, too long to end.
template <typename Subject>
void rearm(benchmark::State& state, Clock clock, std::uint32_t durations) {
  constexpr std::size_t live = 100'000;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same work for all
  const auto delay = [&] { return static_cast<std::uint32_t>(60'000 + (random() % durations)); };
  Tally tally;
  Subject subject({live, clock}, tally);
  for (std::size_t index = 0; index < live; ++index) subject.arm(index, Milliseconds(delay()));
  std::vector<std::pair<std::uint32_t, std::uint32_t>> plan(50 * batch);
  for (auto& step : plan) step = {static_cast<std::uint32_t>(random() % live), delay()};

  std::size_t next = 0;
  time_rounds(state, tally, {batch, 0}, [&] {
    for (const std::size_t end = next + batch; next < end; ++next) {
      subject.rearm(plan[next].first, Milliseconds(plan[next].second));
    }
    next %= plan.size();
    subject.turn();
  });
}

/// The delays are 1 to `durations` ms. Only CPU time counts, so sleeping for them costs little.
template <typename Subject>
void arm_and_fire(benchmark::State& state, Clock clock, std::uint32_t durations) {
  std::vector<Milliseconds> delays;
  for (std::size_t index = 0; index < batch; ++index) delays.emplace_back(1 + (index % durations));
  Tally tally;
  Subject subject({batch, clock}, tally);
  time_rounds(state, tally, {batch}, [&] {
    for (std::size_t index = 0; index < batch; ++index) subject.arm(index, delays[index]);
    subject.run();
  });
}

template <typename Subject>
void post(benchmark::State& state) {
  Tally tally;
  Subject subject({batch}, tally);
  time_rounds(state, tally, {batch}, [&] {
    for (std::size_t index = 0; index < batch; ++index) subject.post(index);
    subject.run();
  });
}

/// One thread posts as fast as it can while the loop runs, and the time is that on the wall.
template <typename Subject>
void post_from_another_thread(benchmark::State& state) {
  constexpr std::size_t posts = 20 * batch;
  alignas(128) Tally tally;
  alignas(128) Subject subject({.threads = true}, tally);
  time_rounds(state, tally, {posts}, [&] {
    subject.hold();
    const std::jthread poster([&] {
      for (std::size_t index = 0; index < posts; ++index) {
        subject.post_from_any_thread([&tally] { tally.count(); });
      }
      subject.post_from_any_thread([&subject] { subject.release(); });
    });
    subject.run();
  });
}

/// Registers every workload as "WORKLOAD/LOOP". bench/library.mts sets how long they run.
template <typename Subject>
bool enter(const char* loop) noexcept {
  const auto add = [&](const std::string& name, auto workload, auto... arguments) {
    return benchmark::RegisterBenchmark(name + "/" + loop, workload, arguments...);
  };
  add("re-arm, 1 delay", rearm<Subject>, Clock::cached, 1U);
  add("re-arm, 1,000 delays", rearm<Subject>, Clock::cached, 1000U);
  add("re-arm, 60,000 delays", rearm<Subject>, Clock::cached, 60'000U);
  add("re-arm, fresh clock", rearm<Subject>, Clock::fresh, 1U);
  add("arm and fire, 1 delay", arm_and_fire<Subject>, Clock::cached, 1U)->Iterations(30);
  add("arm and fire, 4 delays", arm_and_fire<Subject>, Clock::cached, 4U)->Iterations(15);
  add("arm and fire, fresh clock", arm_and_fire<Subject>, Clock::fresh, 1U)->Iterations(15);
  add("post", post<Subject>);
  add("post from another thread", post_from_another_thread<Subject>)->UseRealTime();
  return true;
}

}  // namespace bench
