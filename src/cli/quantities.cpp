#include "cli/quantities.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <span>
#include <string>

namespace glassloop {

namespace {

struct Unit {
  std::string_view name;
  double size;
};

constexpr double kibi = 1024;
constexpr std::array<Unit, 5> time_units{
    {{"ms", 1e6}, {"s", 1e9}, {"m", 60e9}, {"min", 60e9}, {"h", 3600e9}}};
constexpr std::array<Unit, 3> size_units{
    {{"k", kibi}, {"m", kibi * kibi}, {"g", kibi * kibi * kibi}}};

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::optional<std::int64_t> parse(std::string_view text, std::span<const Unit> units) {
  constexpr double greatest = 1e18;
  double number = 0;
  const char* end = std::to_address(text.end());
  const auto result =
      std::from_chars(std::to_address(text.begin()), end, number, std::chars_format::fixed);
  const auto unit = std::ranges::find(units, std::string_view(result.ptr, end), &Unit::name);
  if (result.ec != std::errc() || unit == units.end()) return std::nullopt;
  number *= unit->size;
  if (number >= 1 && number <= greatest) return static_cast<std::int64_t>(number);
  return std::nullopt;
}

}  // namespace

std::optional<Duration> parse_duration(std::string_view text) {
  return parse(lower_case(text), time_units).transform([](auto count) { return Duration(count); });
}

std::optional<std::size_t> parse_size(std::string_view text) {
  std::string size = lower_case(text);
  if (size.ends_with('b')) size.resize(size.size() - (size.ends_with("ib") ? 2 : 1));
  return parse(size, size_units);
}

}  // namespace glassloop
