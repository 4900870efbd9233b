#include "explore/schedule.hpp"

#include <charconv>
#include <format>
#include <ranges>
#include <vector>

namespace glassloop {

namespace {

constexpr std::string_view version = "v1";

std::string to_text(const Schedule::Decision& decision, std::size_t option) {
  return std::format("{}.{}={}", name(decision.first), decision.second, option);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part);
  return parts;
}

std::optional<std::uint64_t> parse_number(std::string_view text) {
  std::uint64_t number = 0;
  const char* end = std::to_address(text.end());
  const auto result = std::from_chars(std::to_address(text.begin()), end, number);
  return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

// An entry is NAME, then any numbers after dots, then "=" and a number.
bool add_entry(Schedule& schedule, std::string_view entry) {
  const auto sides = split(entry, '=');
  const auto value = sides.size() == 2 ? parse_number(sides[1]) : std::nullopt;
  if (!value || sides[0].empty()) return false;
  const auto path = split(sides[0], '.');
  std::vector<std::uint64_t> numbers;
  for (const std::string_view part : path | std::views::drop(1)) {
    const auto number = parse_number(part);
    if (!number) return false;
    numbers.push_back(*number);
  }

  if (path[0] == "seed" && numbers.empty()) {
    schedule.seed = *value;
    return true;
  }
  constexpr auto longest = std::chrono::years(1) / Milliseconds(1);
  if (path[0] == "lateness" && numbers.empty() && std::cmp_less_equal(*value, longest)) {
    schedule.lateness = Milliseconds(*value);
    return true;
  }
  if (path[0] == "work" && (numbers.size() == 2 || numbers.size() == 3)) {
    numbers.resize(3);
    return std::cmp_less_equal(*value, longest) &&
           schedule.charges.emplace(WorkPoint{numbers[0], numbers[1], numbers[2]}, *value).second;
  }
  for (std::size_t index = 0; index < choice_kind_count && numbers.size() == 1; ++index) {
    const auto kind = static_cast<ChoiceKind>(index);
    if (path[0] == name(kind))
      return schedule.departures.insert({{kind, numbers[0]}, *value}).second;
  }
  return false;
}

}  // namespace

std::string to_text(const Schedule& schedule) {
  std::string text = std::format("{},seed={}", version, schedule.seed);
  if (schedule.lateness != usual_lateness)
    text += std::format(",lateness={}", schedule.lateness.count());
  for (const auto& [decision, option] : schedule.departures)
    text += "," + to_text(decision, option);
  for (const auto& [point, charge] : schedule.charges) {
    const std::string agent = point.agent == 0 ? "" : std::format(".{}", point.agent);
    text += std::format(",work.{}.{}{}={}", point.task, point.reading, agent, charge.count());
  }
  return text;
}

std::expected<Schedule, std::string> parse_schedule(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::string_view space = " \t\r\n";
  constexpr std::size_t longest_quote = 40;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  text = text.substr(0, text.find_last_not_of(space) + 1);

  const auto entries = split(text, ',');
  if (entries.empty() || !entries[0].starts_with('v') || !parse_number(entries[0].substr(1))) {
    return std::unexpected(std::format("a schedule starts with \"{}\"", version));
  }
  if (entries[0] != version) {
    return std::unexpected(
        std::format("it has format {}, and this release reads {}", entries[0], version));
  }
  Schedule schedule;
  for (const std::string_view entry : entries | std::views::drop(1)) {
    if (!add_entry(schedule, entry)) {
      return std::unexpected(
          std::format("{:?} is not a valid entry", entry.substr(0, longest_quote)));
    }
  }
  return schedule;
}

std::string misfit_in_words(std::string_view entry) {
  return std::format("the schedule does not fit this script: the run never reached {}", entry);
}

std::size_t ReplayChooser::choose(const Choice& choice) {
  const auto found = remaining_.find({choice.kind, ++counts_[std::to_underlying(choice.kind)]});
  if (found == remaining_.end() || found->second >= choice.options.size()) return 0;
  return remaining_.extract(found).mapped();
}

std::optional<std::string> ReplayChooser::misfit() const {
  if (remaining_.empty()) return std::nullopt;
  return to_text(remaining_.begin()->first, remaining_.begin()->second);
}

}  // namespace glassloop
