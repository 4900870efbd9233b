#include "explore/review.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace glassloop::explore {

namespace {

// A departure can add choices or take some away, so without it the later ones may be renumbered.
std::vector<Plan> without_some(const Departures& all, std::size_t count, int shift) {
  std::vector<Plan> plans;
  for (std::size_t first = 0; first + count <= all.size(); ++first) {
    if (shift != 0 && first + count == all.size()) break;
    Departures& rest = plans.emplace_back().departures;
    rest.append_range(all | std::views::take(first));
    for (Departure later : all | std::views::drop(first + count)) {
      later.nth = static_cast<std::uint32_t>(std::int64_t{later.nth} + shift);
      rest.push_back(later);
    }
  }
  return plans;
}

bool shrink_once(Route& route, std::size_t fewest, const RunAll& run_all) {
  const std::size_t size = route.departures.size();
  for (const int shift : {0, -1, 1, -2, 2}) {
    for (std::size_t count = std::min<std::size_t>(size - fewest, shift == 0 ? size : 1); count > 0;
         count /= 2) {
      for (Trial& trial : run_all(without_some(route.departures, count, shift))) {
        if (trial.key == route.key && trial.course.taken.size() < route.departures.size())
          route = {route.key, std::move(trial.course.taken), std::move(trial.charges)};
      }
      if (route.departures.size() < size) return true;
    }
  }
  return false;
}

}  // namespace

void shrink(Route& route, std::size_t fewest, const RunAll& run_all) {
  while (route.departures.size() > fewest && shrink_once(route, fewest, run_all)) {
  }
}

std::vector<std::string> tell(const Trial& replay, const RunAll& run_all) {
  const Departures& taken = replay.course.taken;
  std::vector<Plan> plans;
  if (!std::ranges::all_of(replay.reasons, &Pilot::Reason::names_the_order)) {
    for (auto end = taken.begin(); end != taken.end(); ++end)
      plans.push_back({{taken.begin(), end}, replay.charges});
  }
  const std::vector<Trial> before = run_all(std::move(plans));

  std::vector<std::string> told;
  for (std::size_t index = 0; index < replay.reasons.size(); ++index) {
    const auto& [words, names_the_order] = replay.reasons[index];
    const Trial& after = index + 1 < before.size() ? before[index + 1] : replay;
    const std::string order =
        names_the_order || before.empty() ? "" : first_overtaking(before[index].steps, after.steps);
    told.push_back(order.empty() ? words : std::format("{}, because {}", order, words));
  }
  return told;
}

}  // namespace glassloop::explore
