#include "explore/planner.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <set>

namespace glassloop::explore {
namespace {

// A script whose nth choice has `widths[n - 1]` other options, whatever was chosen before.
Course course_of(const Departures& taken, const std::vector<std::uint16_t>& widths) {
  Course course{.taken = taken};
  for (std::uint32_t nth = 1; nth <= widths.size(); ++nth) {
    if (std::ranges::contains(taken, nth, &Departure::nth)) {
      course.offers_before.push_back(course.offers.size());
      continue;
    }
    for (std::uint16_t option = 1; option <= widths[nth - 1]; ++option)
      course.offers.push_back(
          {ChoiceKind::stall, static_cast<Rank>((nth + option) % 3), option, nth});
  }
  return course;
}

TEST(Planner, ShardsTogetherGiveEachScheduleOnceAndTheShortestFirst) {
  EXPECT_TRUE(rc::check([] {
    const auto widths =
        *rc::gen::container<std::vector<std::uint16_t>>(5, rc::gen::inRange<std::uint16_t>(0, 3));
    const auto shards = *rc::gen::inRange(1U, 4U);
    std::multiset<std::string> seen;
    for (std::uint32_t shard = 1; shard <= shards; ++shard) {
      Planner planner(course_of({}, widths), 0, {shard, shards});
      for (std::size_t depth = 1; const auto departures = planner.next();
           depth = departures->size()) {
        RC_ASSERT(departures->size() >= depth);
        RC_ASSERT(planner.depth() == departures->size() - 1);
        seen.insert(to_text(schedule_of(*departures, {})));
        planner.learn(course_of(*departures, widths));
      }
      RC_ASSERT(planner.exhausted());
    }
    std::size_t all = 1;
    for (const std::uint16_t width : widths) all *= width + 1U;
    RC_ASSERT(seen.size() == all - 1);
    RC_ASSERT(std::set(seen.begin(), seen.end()).size() == seen.size());
  }));
}

}  // namespace
}  // namespace glassloop::explore
