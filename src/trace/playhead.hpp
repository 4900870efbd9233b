#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "trace/machine.hpp"
#include "trace/story.hpp"

namespace glassloop::trace {

/// Winds the machine from one step of a story to the next.
class Playhead {
 public:
  explicit Playhead(const Story& story) : story_(&story), machine_(story) {}

  /// To where the step has had its effects, and its job has not yet moved on.
  void wind_through(const Step& step);
  void wind_to_end();

  [[nodiscard]] const Machine& machine() const { return machine_; }
  /// The JSON members `counting`, `waiting`, `queues` and `more`.
  const std::string& lanes();

 private:
  const Story* story_;
  Machine machine_;
  std::size_t wound_ = 0;
  std::string lanes_;
  std::uint64_t revision_ = 0;
};

}  // namespace glassloop::trace
