#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "trace/story.hpp"

namespace glassloop::trace {

/// Where a job is that waits for something other than time, such as a frame.
inline constexpr std::string_view waiting = "waiting";

/// The state of the loop, wound forwards by a trace's events.
class Machine {
 public:
  /// A queue, or the jobs that are `counting` or `waiting`.
  struct Lane {
    /// In the order they will leave: by arrival, or when counting by deadline.
    std::map<std::pair<TimePoint, std::uint64_t>, JobId> jobs;
    std::int64_t unlisted = 0;
    std::int64_t listed_late = 0;  ///< These were counted as unlisted too.

    [[nodiscard]] std::int64_t folded() const {
      return std::max<std::int64_t>(unlisted - listed_late, 0);
    }
  };

  explicit Machine(const Story& story) : story_(&story) {}

  void apply(const Event& event);

  [[nodiscard]] const std::map<std::string_view, Lane>& lanes() const { return lanes_; }
  /// Empty if there is none of that name.
  [[nodiscard]] const Lane& lane(std::string_view name) const;
  /// Goes up whenever a lane changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Outermost first.
  [[nodiscard]] const std::vector<JobId>& running() const { return running_; }
  [[nodiscard]] std::string_view phase() const { return phase_; }
  /// How many lines of standard output have begun.
  [[nodiscard]] std::size_t console_lines() const { return lines_ + (mid_line_ ? 1 : 0); }

 private:
  struct Seat {
    Lane* lane;
    std::pair<TimePoint, std::uint64_t> key;
  };

  void seat(JobId job, std::string_view lane, TimePoint rank);
  void unseat(JobId job);

  const Story* story_;
  std::map<std::string_view, Lane> lanes_;
  std::unordered_map<JobId, Seat> seats_;
  std::uint64_t revision_ = 0;
  std::vector<JobId> running_;
  std::string_view phase_;
  std::size_t lines_ = 0;
  bool mid_line_ = false;
};

}  // namespace glassloop::trace
