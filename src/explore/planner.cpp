#include "explore/planner.hpp"

#include <algorithm>
#include <bit>

namespace glassloop::explore {

namespace {

constexpr std::size_t most_bytes = std::size_t{4} << 20;
constexpr std::size_t most_samples = 64;
constexpr std::size_t longest_sample = 12;

// Random schedules begin after this many others, and only while this many are waiting.
constexpr std::uint64_t runs_before_random = 64;
constexpr std::size_t too_wide = 1000;

std::size_t size_of(const Departures& parent, const Departures& offers) {
  constexpr std::size_t overhead = 96;
  return overhead + ((parent.size() + offers.size()) * sizeof(Departure));
}

}  // namespace

Planner::Planner(const Course& usual, std::uint64_t seed, Shard shard)
    : random_(seed + (std::uint64_t{shard.number - 1} << 48U)), samples_{usual} {
  // Dealt in the order of their ranks, so that each shard has its part of the promising ones.
  Departures all = usual.offers;
  std::ranges::stable_sort(all, {}, &Departure::rank);
  Departures own;
  for (std::size_t index = shard.number - 1; index < all.size(); index += shard.count)
    own.push_back(all[index]);
  add_children({}, own);
  if (!usual.has_all_offers) lose(1);
}

void Planner::add_children(const Departures& parent, std::span<const Departure> offers) {
  const std::size_t depth = parent.size() + 1;
  std::size_t ranks = 0;
  for (const Departure& departure : parent) ranks += std::to_underlying(departure.rank);
  for (const Rank rank : {Rank::hold, Rank::likely, Rank::unlikely}) {
    Departures alike;
    std::ranges::copy_if(offers, std::back_inserter(alike),
                         [&](const Departure& offer) { return offer.rank == rank; });
    if (alike.empty()) continue;
    if (bytes_ > most_bytes) {
      lose(depth);
      return;
    }
    alike.shrink_to_fit();
    bytes_ += size_of(parent, alike);
    waiting_ += alike.size();
    open_[depth] += alike.size();
    frontier_[{depth, ranks + std::to_underlying(rank)}].push_back({parent, std::move(alike)});
  }
}

void Planner::lose(std::size_t depth) {
  lost_depth_ = std::min(lost_depth_.value_or(depth), depth);
}

std::size_t Planner::depth() const {
  return std::min(lost_depth_.value_or(SIZE_MAX), open_.empty() ? SIZE_MAX : open_.begin()->first) -
         1;
}

std::optional<Departures> Planner::next() {
  const bool has_random = !samples_.front().offers.empty();
  const bool is_wide = lost_depth_ || waiting_ > too_wide;
  const bool is_random = frontier_.empty()
                             ? lost_depth_.has_value()
                             : is_wide && given_ >= runs_before_random && given_ % 2 == 0;
  if (is_random ? !has_random : frontier_.empty()) return std::nullopt;
  ++given_;
  Departures departures = is_random ? next_at_random() : next_in_order();
  running_.push_back(is_random ? 0 : departures.size());
  return departures;
}

// The broods take turns, so that a search which is cut short has gone a little way into each.
Departures Planner::next_in_order() {
  std::deque<Brood>& broods = frontier_.begin()->second;
  Brood brood = std::move(broods.front());
  broods.pop_front();
  Departures departures = brood.parent;
  departures.push_back(brood.offers[brood.next++]);
  --waiting_;
  if (brood.next < brood.offers.size()) {
    broods.push_back(std::move(brood));
  } else {
    bytes_ -= size_of(brood.parent, brood.offers);
    if (broods.empty()) frontier_.erase(frontier_.begin());
  }
  return departures;
}

// A run that has been tried, with a few more of the departures that it offered. The first of them
// changes what the others mean, but they still fall where there was something to choose.
Departures Planner::next_at_random() {
  const Course& sample = samples_[below(samples_.size())];
  Departures departures = sample.taken;
  const bool prefers_holds = below(2) == 0;
  for (int count = 1 + std::countr_zero(random_() | 0x10U) + (departures.empty() ? 1 : 0);
       count > 0; --count) {
    Departure best = sample.offers[below(sample.offers.size())];
    for (int draws = prefers_holds ? 4 : 1; draws > 0; --draws) {
      const Departure other = sample.offers[below(sample.offers.size())];
      if (other.rank < best.rank) best = other;
    }
    departures.push_back(best);
  }
  return departures;
}

void Planner::learn(Course course) {
  const std::size_t depth = running_.front();
  running_.pop_front();
  if (depth == 0) {
    ++random_runs_;
  } else {
    // A run that does not repeat its parent's beginning has no place in the tree.
    if (course.taken.size() == depth)
      add_children(course.taken, std::span(course.offers).subspan(course.offers_before.back()));
    if (course.taken.size() != depth || !course.has_all_offers) lose(depth + 1);
    if (--open_[depth] == 0) open_.erase(depth);
  }
  remember(std::move(course));
}

void Planner::remember(Course course) {
  if (course.offers.empty() || course.taken.size() > longest_sample) return;
  if (samples_.size() < most_samples) {
    samples_.push_back(std::move(course));
  } else if (below(4) == 0) {
    samples_[1 + below(most_samples - 1)] = std::move(course);
  }
}

}  // namespace glassloop::explore
