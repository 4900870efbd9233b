#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "cli/quantities.hpp"
#include "explore/schedule.hpp"

namespace glassloop {
namespace {

using namespace std::chrono_literals;

TEST(Quantities, Durations) {
  EXPECT_EQ(parse_duration("500ms"), 500ms);
  EXPECT_EQ(parse_duration("1.5s"), 1500ms);
  EXPECT_EQ(parse_duration("2M"), 2min);
  for (const char* bad :
       {"", "5", "s", "-1s", "0s", "1e3s", "infs", "nans", "5 s", "9999999999h"}) {
    EXPECT_EQ(parse_duration(bad), std::nullopt) << bad;
  }
}

TEST(Quantities, Sizes) {
  for (const char* size : {"512M", "512mb", "512MiB", "0.5G"})
    EXPECT_EQ(parse_size(size), 512U << 20U) << size;
  for (const char* bad : {"", "512", "b", "ib", "-1G", "1T"})
    EXPECT_EQ(parse_size(bad), std::nullopt) << bad;
}

TEST(Schedule, SurvivesBeingWrittenAndRead) {
  using Entries = std::vector<std::tuple<std::uint64_t, std::uint16_t, std::uint16_t>>;
  EXPECT_TRUE(rc::check([](std::uint64_t seed, const Entries& departures, const Entries& charges) {
    Schedule schedule{.seed = seed};
    for (const auto& [number, kind, option] : departures) {
      schedule.departures[{static_cast<ChoiceKind>(kind % choice_kind_count), number}] = option;
    }
    for (const auto& [task, reading, time] : charges)
      schedule.charges[{task, reading}] = Milliseconds(time);
    RC_ASSERT(parse_schedule(to_text(schedule)) == schedule);
  }));
}

TEST(Schedule, FormatOneStaysReadable) {
  const Schedule expected{
      .seed = 7, .departures = {{{ChoiceKind::clock_tick, 2}, 1}}, .charges = {{{1, 3}, 114ms}}};
  EXPECT_EQ(parse_schedule("v1,seed=7,clock-tick.2=1,work.1.3=114"), expected);
}

TEST(Schedule, MalformedTextIsRefused) {
  for (const char* bad :
       {"", "seed=1", "v2,seed=1", "v1,", "v1,=1", "v1,seed", "v1,seed=-1", "v1,nap.1=1",
        "v1,stall=1", "v1,stall.1=1,stall.1=1", "v1,work.1=5", "v1,work.1.1=99999999999999999"}) {
    EXPECT_FALSE(parse_schedule(bad).has_value()) << bad;
  }
}

}  // namespace
}  // namespace glassloop
