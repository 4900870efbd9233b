#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <random>

#include "explore/pilot.hpp"

namespace glassloop::explore {

/// One of `count` parts of a search, from 1.
struct Shard {
  std::uint32_t number = 1;
  std::uint32_t count = 1;
};

/// Says which schedule to try next. The schedules form a tree, in which a child has one departure
/// more than its parent, and later in the run. It goes through that level by level. When the tree
/// proves too wide for that, every other schedule is a random one.
///
/// What it says depends only on the order of the calls, and its memory is bounded.
class Planner {
 public:
  /// `usual` is the course of the run without departures.
  Planner(const Course& usual, std::uint64_t seed, Shard shard);

  /// Nothing, if it has to learn more first or the tree is finished.
  std::optional<Departures> next();
  /// The course of the oldest schedule that next() has given and this has not heard of.
  void learn(Course course);

  [[nodiscard]] bool exhausted() const { return !lost_depth_ && open_.empty(); }
  /// Every schedule with up to this many departures has been heard of.
  [[nodiscard]] std::size_t depth() const;
  [[nodiscard]] std::uint64_t random_runs() const { return random_runs_; }

 private:
  /// Those children of one schedule that are equally promising.
  struct Brood {
    Departures parent;
    Departures offers;
    std::size_t next = 0;
  };
  /// The depth, and then the sum of the ranks.
  using Urgency = std::pair<std::size_t, std::size_t>;

  void add_children(const Departures& parent, std::span<const Departure> offers);
  void lose(std::size_t depth);
  void remember(Course course);
  Departures next_in_order();
  Departures next_at_random();
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::map<Urgency, std::deque<Brood>> frontier_;
  std::size_t waiting_ = 0;
  std::size_t bytes_ = 0;
  std::map<std::size_t, std::size_t> open_;  // by depth: schedules that are waiting or running
  std::optional<std::size_t> lost_depth_;    // the least at which the tree is not all known
  std::deque<std::size_t> running_;          // their depths, with 0 for a random one
  std::uint64_t given_ = 0;

  std::mt19937_64 random_;
  std::vector<Course> samples_;  // to start random schedules from; the first is the usual
  std::uint64_t random_runs_ = 0;
};

}  // namespace glassloop::explore
