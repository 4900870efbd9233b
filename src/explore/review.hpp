// What is done with an outcome between finding and reporting it.
#pragma once

#include <functional>
#include <optional>

#include "explore/exploration.hpp"
#include "explore/trial.hpp"

namespace glassloop::explore {

/// A way to an outcome.
struct Route {
  std::uint64_t key = 0;
  Departures departures;
  Charges charges;
};

/// Gives the trials of the plans in their order, or none if it has run out of time.
using RunAll = std::function<std::vector<Trial>(std::vector<Plan>)>;

/// Takes departures away while the outcome stays the same, until `fewest` are left.
void shrink(Route& route, std::size_t fewest, const RunAll& run_all);

/// The departures of a replayed route in words. Each is compared with the run that has only those
/// before it.
std::vector<std::string> tell(const Trial& replay, const RunAll& run_all);

}  // namespace glassloop::explore
