#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "glassloop/chooser.hpp"
#include "world/simulated/work_meter.hpp"

namespace glassloop {

/// All that a simulated run needs to be repeated. docs/simulation.md gives its text form.
struct Schedule {
  /// The nth choice of a kind, from 1. Counting each kind apart lets later releases add kinds.
  using Decision = std::pair<ChoiceKind, std::uint64_t>;

  std::uint64_t seed = 0;
  /// The options taken where they were not the first.
  std::map<Decision, std::size_t> departures;
  Charges charges;
  /// What Chooser::lateness() gave.
  Milliseconds lateness = usual_lateness;

  bool operator==(const Schedule&) const = default;
};

std::string to_text(const Schedule& schedule);
/// The error says what is wrong with the text.
std::expected<Schedule, std::string> parse_schedule(std::string_view text);

/// The refusal of a schedule that has this entry.
std::string misfit_in_words(std::string_view entry);

/// Takes the departures of a schedule, and the first option everywhere else.
class ReplayChooser final : public Chooser {
 public:
  explicit ReplayChooser(const Schedule& schedule)
      : remaining_(schedule.departures), lateness_(schedule.lateness) {}

  std::size_t choose(const Choice& choice) override;
  [[nodiscard]] Duration lateness() const override { return lateness_; }

  /// A departure that the run could not take, as the schedule spells it.
  [[nodiscard]] std::optional<std::string> misfit() const;

 private:
  std::map<Schedule::Decision, std::size_t> remaining_;
  Duration lateness_;
  std::array<std::uint64_t, choice_kind_count> counts_{};
};

}  // namespace glassloop
