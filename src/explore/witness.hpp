#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "glassloop/observer.hpp"
#include "glassloop/world.hpp"

namespace glassloop::explore {

/// A task, by a name that it has in any schedule.
struct Step {
  std::string words;      ///< "20 ms timer on line 8"
  std::uint32_t nth = 0;  ///< Among those with these words, in the order that they were made.
  bool operator==(const Step&) const = default;
};
using Steps = std::vector<Step>;

/// Lists one agent's tasks as they start.
class Witness final : public Observer {
 public:
  /// The agents of a run share `steps`, since one runs at a time.
  Witness(const World& world, int agent, Steps& steps)
      : world_(&world), agent_(agent), steps_(&steps) {}

  void created(const NewJob& job) override;
  void started(JobId job) override;
  void cancelled(JobId job) override { waiting_.erase(job); }
  Whence where() override;

 private:
  [[nodiscard]] std::string describe(const NewJob& job) const;

  const World* world_;
  int agent_;
  Steps* steps_;
  std::unordered_map<JobId, Step> waiting_;
  std::string last_started_;
  std::map<std::string, std::uint32_t> counts_;
  std::vector<std::string> lines_{""};  // by Whence
};

/// Where two runs first part: "the immediate on line 2 runs before the 5 ms timer on line 1". It
/// is empty if their tasks have the same order.
std::string first_overtaking(const Steps& usual, const Steps& other);

}  // namespace glassloop::explore
