#include <gmock/gmock.h>

#include "cli/tracing.hpp"

namespace glassloop {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// Each choice as "KIND.NUMBER=TAKEN OPTIONS", among the lines that the script prints.
std::vector<std::string> choices_of(const std::string& code,
                                    std::optional<std::string> schedule = {}) {
  const Script script{.name = "[eval]", .text = code, .directory = "/"};
  const auto traced =
      trace_script(script, {.time = 60s}, {.schedule = std::move(schedule)}, {.choices = true});
  std::vector<std::string> told;
  for (const trace::Event& event : traced.value().events) {
    if (event.type == trace::EventType::output) told.push_back(event.texts[0]);
    if (event.type == trace::EventType::choice)
      told.push_back(std::format("{}.{}={} {}", event.texts[0], event.numbers[0], event.numbers[1],
                                 event.texts[1]));
  }
  return told;
}

constexpr auto race = R"(console.log('start');
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));)";

TEST(TracedChoices, ComeInTheirPlaceWithTheScheduleOfEachBranch) {
  EXPECT_THAT(
      choices_of(race),
      ElementsAre("start\n",
                  AllOf(HasSubstr(R"("clock-tick".2=0)"),
                        HasSubstr("the 1 ms timer on line 2 runs before the immediate on line 3"),
                        HasSubstr(R"("schedule":"v1,seed=0,clock-tick.2=1")")),
                  "immediate\n", "timer\n"));
}

TEST(TracedChoices, ADepartureOffersTheWayBack) {
  EXPECT_THAT(
      choices_of(race, "v1,seed=0,clock-tick.2=1"),
      ElementsAre("start\n",
                  AllOf(HasSubstr(R"("clock-tick".2=1)"), HasSubstr(R"("schedule":"v1,seed=0")")),
                  "timer\n", "immediate\n"));
}

TEST(TracedChoices, AreLeftOutWhereTheyChangeNothing) {
  EXPECT_THAT(choices_of("for (const n of [1, 2]) setTimeout(console.log, n * 100, n)"),
              ElementsAre("1\n", "2\n"));
}

}  // namespace
}  // namespace glassloop
