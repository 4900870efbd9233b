#include "explore/pilot.hpp"

#include <algorithm>
#include <format>
#include <span>

namespace glassloop::explore {

using namespace std::chrono_literals;

namespace {

constexpr std::size_t most_offers = 50'000;

// These make late whatever is waiting, and whatever that goes on to start. So all of a run's
// together may take no more than the lateness.
bool stalls_the_loop(ChoiceKind kind) {
  using enum ChoiceKind;
  constexpr std::array kinds{clock_tick,  wake_up,  oversleep, stall,
                             idle_period, idle_end, frame_skip};
  return std::ranges::contains(kinds, kind);
}

bool is_pools(ChoiceKind kind) {
  return kind >= ChoiceKind::pool_effect && kind <= ChoiceKind::pool_early;
}

std::pair<ChoiceKind, std::uint32_t> decision(const Departure& departure) {
  return {departure.kind, departure.nth};
}

}  // namespace

Departures departures_of(const Schedule& schedule) {
  Departures departures;
  for (const auto& [where, option] : schedule.departures) {
    departures.push_back(
        {where.first, Rank::likely,
         static_cast<std::uint16_t>(std::min<std::size_t>(option, UINT16_MAX)),
         static_cast<std::uint32_t>(std::min<std::uint64_t>(where.second, UINT32_MAX))});
  }
  return departures;
}

Schedule schedule_of(const Departures& departures, Schedule rest) {
  for (const Departure& departure : departures)
    rest.departures[decision(departure)] = departure.option;
  return rest;
}

std::string option_in_words(const Choice& choice, std::size_t option) {
  const std::string_view label = choice.options[option].label;
  const Duration delay = choice.options[option].delay;
  const std::string_view subject = choice.subject;
  if (choice.kind == ChoiceKind::pool_order) return std::format("{} goes first", label);
  if (choice.kind == ChoiceKind::pool_early) {
    return option == 0 ? std::format("nothing gets ahead of {}", subject)
                       : std::format("{} gets ahead of {}", label, subject);
  }
  if (choice.kind == ChoiceKind::pool_effect)
    return std::format("{} takes effect {}", subject, label);
  if (choice.kind == ChoiceKind::pool_report) return std::format("{} finishes {}", subject, label);
  std::string words = subject.empty() ? std::string(label) : std::format("{} {}", subject, label);
  if (delay <= 1ms || choice.kind == ChoiceKind::delivery) return words;
  return std::format("{} ({} ms)", words, std::chrono::round<Milliseconds>(delay).count());
}

Pilot::Pilot(const SimulatedWorld& world, Departures plan, const Orders& orders)
    : world_(&world), plan_(std::move(plan)), orders_(orders) {
  std::ranges::stable_sort(plan_, {}, decision);
}

std::size_t Pilot::choose(const Choice& choice) {
  const std::uint32_t nth = ++counts_[std::to_underlying(choice.kind)];
  const auto planned = std::ranges::equal_range(plan_, std::pair(choice.kind, nth), {}, decision);
  if (!planned.empty() && planned.front().option < choice.options.size() &&
      (orders_.unbounded || allows(choice, planned.front().option))) {
    take(choice, planned.front());
    return planned.front().option;
  }
  if (world_->tasks() > orders_.last_task) return 0;
  if (course_.offers.size() < most_offers) {
    note_offers(choice, nth);
  } else if (std::exchange(course_.has_all_offers, false)) {
    rouse(course_.offers.size());
  }
  return 0;
}

// A millisecond has to end some time, however little lateness is allowed.
bool Pilot::allows(const Choice& choice, std::size_t option) const {
  const Duration delay = choice.options[option].delay;
  if (!stalls_the_loop(choice.kind)) return delay <= orders_.lateness;
  const Duration least = choice.kind == ChoiceKind::clock_tick ? 1ms : 0ms;
  return delay <= std::max<Duration>(orders_.lateness, least) - stalled_ &&
         (delay > 0ms || choice.kind != ChoiceKind::oversleep);
}

Rank Pilot::rank(const Choice& choice, const Option& option) const {
  if (choice.margin)
    return *choice.margin <= std::max<Duration>(option.delay, 1ms) ? Rank::likely : Rank::inert;
  const bool longest = option.delay == orders_.lateness && !stalls_the_loop(choice.kind);
  return option.holds || longest ? Rank::hold : Rank::likely;
}

void Pilot::take(const Choice& choice, Departure departure) {
  rouse(course_.offers.size());
  if (stalls_the_loop(choice.kind)) stalled_ += choice.options[departure.option].delay;
  course_.taken.push_back(departure);
  course_.offers_before.push_back(course_.offers.size());
  if (orders_.words)
    reasons_.push_back({option_in_words(choice, departure.option), is_pools(choice.kind)});
}

// Letting time pass changes nothing unless, before all that is now pending has run, two things
// come within the lateness of each other or there is some other choice.
void Pilot::note_offers(const Choice& choice, std::uint32_t nth) {
  Departures& offers = course_.offers;
  const std::size_t before = offers.size();
  if (std::exchange(readings_, world_->readings()) != world_->readings()) seen_by_clock_ = before;
  for (std::size_t option = 1; option < choice.options.size(); ++option) {
    if (allows(choice, option) && !choice.options[option].redundant) {
      offers.push_back({choice.kind, rank(choice, choice.options[option]),
                        static_cast<std::uint16_t>(option), nth});
    }
  }
  if (choice.margin == no_rival) {
    first_undecided_ = offers.size();
  } else if (choice.margin ? *choice.margin <= lateness() + 1ms : offers.size() > before) {
    rouse(offers.size());
  }
}

void Pilot::rouse(std::size_t end) {
  for (; first_undecided_ < end; ++first_undecided_) {
    Rank& rank = course_.offers[first_undecided_].rank;
    rank = std::min(rank, Rank::unlikely);
  }
}

void Pilot::told(ChoiceKind kind, std::uint64_t nth, std::string_view words) {
  for (std::size_t index = 0; index < reasons_.size(); ++index) {
    if (course_.taken[index].kind == kind && course_.taken[index].nth == nth)
      reasons_[index] = {std::string(words), true};
  }
}

// The clock shows any delay before it, and so may another agent's.
Course Pilot::course() {
  const bool all_seen = world_->has_workers() || readings_ != world_->readings();
  first_undecided_ = 0;
  rouse(all_seen ? course_.offers.size() : seen_by_clock_);
  const auto is_inert = [](const Departure& offer) { return offer.rank == Rank::inert; };
  for (std::size_t& count : course_.offers_before) {
    count -= static_cast<std::size_t>(
        std::ranges::count_if(std::span(course_.offers).first(count), is_inert));
  }
  std::erase_if(course_.offers, is_inert);
  return std::move(course_);
}

}  // namespace glassloop::explore
