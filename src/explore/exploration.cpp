#include "explore/exploration.hpp"

#include <algorithm>
#include <format>
#include <tuple>
#include <unordered_map>

namespace glassloop::explore {

std::optional<std::uint64_t> Exploration::first_failure_run() const {
  std::optional<std::uint64_t> first;
  for (const Found& found : outcomes) {
    if (found.outcome.fails()) first = std::min(first.value_or(UINT64_MAX), found.first_run);
  }
  return first;
}

void judge(Exploration& exploration) {
  using End = Outcome::End;
  // A page may animate for ever, but a program that can end is meant to.
  const bool should_end =
      !exploration.browser && std::ranges::any_of(exploration.outcomes, [](const Found& found) {
        return found.outcome.end == End::finished && !found.outcome.fails();
      });
  for (Found& found : exploration.outcomes) {
    Outcome& outcome = found.outcome;
    if (!outcome.fails() && outcome.end == End::endless && should_end)
      outcome.cause = "it never ends, though it does under other schedules";
    if (!outcome.fails() && exploration.expect_one && !found.usual)
      outcome.cause = "it is not the usual outcome, and --expect-one allows no other";
  }
  std::ranges::stable_sort(exploration.outcomes, {}, [](const Found& found) {
    return std::tuple(!found.outcome.fails(), found.schedule.departures.size(), found.first_run);
  });
}

std::expected<Exploration, std::string> merge(const std::vector<Exploration>& parts) {
  const auto settings = [](const Exploration& it) {
    return std::tie(it.browser, it.seed, it.lateness, it.expect_one, it.shard_count);
  };
  Exploration whole = parts.front();
  whole.outcomes.clear();
  whole.shards.clear();
  whole.runs = whole.random_runs = whole.unlisted_runs = whole.unrepeatable = 0;
  whole.exhaustive = true;
  whole.depth = UINT64_MAX;

  std::unordered_map<std::uint64_t, std::size_t> places;
  for (const Exploration& part : parts) {
    if (settings(part) != settings(whole))
      return std::unexpected(
          "they differ in host, seed, lateness, --expect-one or number of shards");
    for (const std::uint32_t shard : part.shards) {
      if (std::ranges::contains(whole.shards, shard))
        return std::unexpected(std::format("shard {}/{} is there twice", shard, whole.shard_count));
      whole.shards.push_back(shard);
    }
    whole.runs += part.runs;
    whole.random_runs += part.random_runs;
    whole.unlisted_runs += part.unlisted_runs;
    whole.unrepeatable += part.unrepeatable;
    whole.exhaustive = whole.exhaustive && part.exhaustive;
    if (!part.exhaustive) whole.depth = std::min(whole.depth, part.depth);
    whole.stop = std::max(whole.stop, part.stop);

    for (const Found& found : part.outcomes) {
      const auto [place, is_new] = places.emplace(key_of(found.outcome), whole.outcomes.size());
      if (is_new) {
        whole.outcomes.push_back(found);
        continue;
      }
      Found& known = whole.outcomes[place->second];
      const std::uint64_t count = known.count + found.count;
      const std::uint64_t first_run = std::min(known.first_run, found.first_run);
      if (found.schedule.departures.size() < known.schedule.departures.size()) known = found;
      known.count = count;
      known.first_run = first_run;
    }
  }
  std::ranges::sort(whole.shards);
  if (whole.exhaustive) whole.depth = 0;
  judge(whole);
  return whole;
}

}  // namespace glassloop::explore
