#include "cli/choices.hpp"

#include <algorithm>
#include <ranges>

#include "explore/review.hpp"
#include "trace/json_text.hpp"

namespace glassloop {

using namespace std::chrono_literals;
using explore::Departure;
using explore::Departures;
using explore::Trial;

namespace {

constexpr std::size_t most_branches = 200;
constexpr std::size_t most_told = 10;
// After this, an option that is likely to matter is taken to, without a run.
constexpr Duration time_to_try = 250ms;

}  // namespace

std::vector<std::string> departure_notes(const explore::Subject& subject,
                                         const Schedule& schedule) {
  if (schedule.departures.size() > most_told) return {};
  explore::Laboratory laboratory(subject);
  const auto run_all = [&](const std::vector<explore::Plan>& plans) {
    return plans | std::views::transform([&](const auto& plan) { return laboratory.run(plan); }) |
           std::ranges::to<std::vector>();
  };
  std::vector<std::string> notes =
      explore::tell(laboratory.run({explore::departures_of(schedule), schedule.charges}), run_all);
  for (std::string& note : notes) note = std::format("In this schedule {}.", note);
  return notes;
}

ChoiceRecorder::ChoiceRecorder(const explore::Subject& subject, const Schedule& schedule)
    : replay_(schedule), schedule_(to_text(schedule)) {
  const auto deadline = std::chrono::steady_clock::now() + time_to_try;
  // The frames of an animation race with everything, and that is not worth telling.
  const bool only_outcomes = subject.script.animated;
  explore::Laboratory laboratory(subject);
  const Trial own = laboratory.run({explore::departures_of(schedule), schedule.charges});
  const Departures& taken = own.course.taken;
  const auto plan_for = [&](std::size_t earlier, const Departure& departure) {
    Departures departures(taken.begin(), taken.begin() + static_cast<std::ptrdiff_t>(earlier));
    if (departure.option != 0) departures.push_back(departure);
    return departures;
  };
  const auto add = [&](const Departure& at, const Departures& plan, std::string effect) {
    branches_[{at.kind, at.nth}][at.option] = {
        to_text(
            explore::schedule_of(plan, {schedule.seed, {}, schedule.charges, schedule.lateness})),
        std::move(effect)};
  };

  for (std::size_t index = 0; index < taken.size(); ++index) {
    Departure usual = taken[index];
    usual.option = 0;
    add(usual, plan_for(index, usual), {});
  }
  for (std::size_t index = 0; index < own.course.offers.size() && branches_.size() < most_branches;
       ++index) {
    const Departure& offer = own.course.offers[index];
    const auto earlier = std::ranges::upper_bound(own.course.offers_before, index);
    const Departures plan =
        plan_for(static_cast<std::size_t>(earlier - own.course.offers_before.begin()), offer);
    if (std::chrono::steady_clock::now() > deadline) {
      if (offer.rank != explore::Rank::unlikely && !only_outcomes) add(offer, plan, {});
      continue;
    }
    // Of two options of one choice that come to the same, the first is enough.
    const Trial other = laboratory.run({plan, schedule.charges});
    const std::string effect = explore::first_overtaking(own.steps, other.steps);
    const auto known = branches_.find({offer.kind, offer.nth});
    const bool repeats =
        known != branches_.end() &&
        std::ranges::contains(known->second | std::views::values, effect, &Branch::effect);
    if ((other.key != own.key || (!effect.empty() && !only_outcomes)) && !repeats)
      add(offer, plan, effect);
  }
}

std::size_t ChoiceRecorder::choose(const Choice& choice) {
  const std::size_t taken = replay_.choose(choice);
  const std::uint64_t nth = ++counts_[std::to_underlying(choice.kind)];
  const auto others = branches_.find({choice.kind, nth});
  trace::EventLog* log = others == branches_.end() ? nullptr : logs_[std::this_thread::get_id()];
  if (!log) return taken;

  others->second[taken] = {schedule_, {}};
  std::string options;
  for (trace::Comma comma; const auto& [option, branch] : others->second) {
    if (option >= choice.options.size()) continue;
    trace::append(options, R"({}{{"option":{},"label":{},"effect":{},"schedule":{}}})", comma(),
                  option, trace::json_string(explore::option_in_words(choice, option)),
                  trace::json_string(branch.effect), trace::json_string(branch.schedule));
  }
  log->add({.type = trace::EventType::choice,
            .numbers = {static_cast<std::int64_t>(nth), static_cast<std::int64_t>(taken)},
            .texts = {trace::json_string(name(choice.kind)), "[" + options + "]"}});
  return taken;
}

}  // namespace glassloop
