#include "explore/outcome.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <ranges>

namespace glassloop::explore {

namespace {

using Lines = std::vector<std::string_view>;
constexpr auto none = std::string_view::npos;
constexpr std::string_view digits = "0123456789";
constexpr std::string_view number = "0123456789.e-";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::string_view after(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

std::string without_colour(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; (at = text.find("\x1b[")) != none;) {
    plain += text.substr(0, at);
    text = after(text.substr(at + 2), "0123456789;");
    if (!text.empty()) text.remove_prefix(1);
  }
  return plain += text;
}

// "✔ saves (1.2ms)", "▶ store (3ms)" or "2 passing (1s)".
bool is_result(std::string_view line) {
  constexpr std::array marks{"✔ ", "✖ ", "▶ ", "﹣ ", "⚠ ", "✓ ", "√ "};
  return after(line, digits).starts_with(" passing (") ||
         std::ranges::any_of(marks, [&](const char* mark) { return line.starts_with(mark); });
}

// Mocha gives one only for a slow test, so it goes whole.
std::string without_duration(std::string_view line) {
  for (std::size_t at = line.size(); at > 0 && (at = line.rfind(" (", at - 1)) != none;) {
    const std::string_view inside = line.substr(at + 2);
    const std::string_view unit = after(inside, number);
    if (unit.size() < inside.size() &&
        (unit.starts_with("ms)") || unit.starts_with("s)") || unit.starts_with("m)"))) {
      return std::string(line.substr(0, at)).append(unit.substr(unit.find(')') + 1));
    }
  }
  return std::string(line);
}

struct Failures {
  std::vector<std::string> names;
  std::string_view error;

  void add(std::string name) {
    if (!std::ranges::contains(names, name)) names.push_back(std::move(name));
  }
  void add_error(std::string_view text) {
    if (error.empty()) error = text;
  }
};

// node:test ends with a list, each entry a place, "✖ name (1ms)" and the error.
void read_spec(const Lines& lines, Failures& failures) {
  constexpr std::string_view mark = "✖ ";
  const auto list = std::ranges::find(lines, "✖ failing tests:");
  for (auto line = list; line != lines.end(); ++line) {
    if (line == list || !line->starts_with(mark)) continue;
    failures.add(without_duration(line->substr(mark.size())));
    if (line + 1 != lines.end()) failures.add_error(trimmed(line[1]));
  }
}

// Mocha ends with "1 failing" and a list, each entry "1) suite", perhaps more names, and a colon.
void read_mocha(const Lines& lines, Failures& failures) {
  auto line = std::ranges::find_if(lines, [](std::string_view one) {
    return one.starts_with("  ") && after(trimmed(one), digits) == " failing";
  });
  for (std::size_t count = 1; line != lines.end(); ++line) {
    const std::string start = std::format("  {}) ", count);
    if (!line->starts_with(start)) continue;
    std::string name(line->substr(start.size()));
    while (!name.ends_with(':') && line + 1 != lines.end()) name.append(" ") += trimmed(*++line);
    if (name.ends_with(':')) name.pop_back();
    failures.add(std::move(name));
    ++count;
    const auto error =
        std::find_if(line + 1, lines.end(), [](auto one) { return !trimmed(one).empty(); });
    if (error != lines.end()) failures.add_error(trimmed(*error));
  }
}

// Tape's points are assertions, under a comment that names their test. Others' are the tests.
void read_tap(const Lines& lines, Failures& failures) {
  constexpr std::string_view mark = "not ok ";
  constexpr std::string_view error = "error: ";
  std::string_view heading;
  for (const std::string_view line : lines | std::views::transform(trimmed)) {
    if (line.starts_with("# ")) heading = line.substr(2);
    if (line.starts_with(error) && !failures.names.empty() && !line.ends_with("|-"))
      failures.add_error(line.substr(error.size()));
    if (!line.starts_with(mark) || line.contains("# TODO")) continue;
    const std::string_view point = trimmed(after(line.substr(mark.size()), digits));
    const bool is_assertion = !point.starts_with("- ") && !heading.empty();
    failures.add(std::string(is_assertion ? heading : after(point, "- ")));
    if (is_assertion) failures.add_error(point);
  }
}

void mix(std::uint64_t& key, std::string_view text) {
  key = (key * 0x9E37'79B9'7F4A'7C15) + std::hash<std::string_view>()(text);
}

}  // namespace

Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

bool is_stack_frame(std::string_view line) {
  if (!line.starts_with("    ") || !trimmed(line).starts_with("at ")) return false;
  const std::string_view place = line.substr(0, line.find_last_not_of(") {,") + 1);
  const std::size_t colon = place.find_last_not_of(digits);
  return (place[colon] == ':' && colon + 1 < place.size()) || place.ends_with("<anonymous>") ||
         place.contains("(index ");
}

std::string essence_of(std::string_view line) {
  const std::string plain = without_colour(line);
  const std::string_view text = trimmed(plain);
  if (is_result(text)) return without_duration(plain);
  // As the spec, TAP, JSON and JUnit reporters give them.
  constexpr std::array fields{"ℹ duration_ms ",    "# duration_ms ", "duration_ms: ",
                              "<!-- duration_ms ", "# time=",        "\"duration\": "};
  for (const std::string_view field : fields) {
    if (text.starts_with(field)) return std::string(field);
  }
  constexpr std::string_view attribute = " time=\"";
  if (const std::size_t at = plain.find(attribute); at != none && text.starts_with("<test"))
    return plain.substr(0, at).append(
        after(std::string_view(plain).substr(at + attribute.size()), number));
  return plain.size() == line.size() ? plain : std::string(line);
}

std::uint64_t key_of(const Outcome& outcome) {
  std::uint64_t key =
      (static_cast<std::uint64_t>(outcome.exit) << 8U) + std::to_underlying(outcome.end);
  for (const std::string* stream : {&outcome.out, &outcome.error}) {
    for (const std::string_view line : lines_of(*stream)) {
      if (!is_stack_frame(line)) mix(key, essence_of(line));
    }
    mix(key, "\n");
  }
  return key;
}

std::string failing_tests(std::string_view output) {
  constexpr std::size_t most_names = 3;
  const std::string plain = without_colour(output);
  const Lines lines = lines_of(plain);
  Failures failures;
  for (const auto read : {read_spec, read_mocha, read_tap}) {
    if (failures.names.empty()) read(lines, failures);
  }
  const std::size_t count = failures.names.size();
  if (count == 0) return {};
  std::string words = count == 1 ? "the test" : "the tests";
  for (std::size_t index = 0; index < std::min(count, most_names); ++index) {
    const char* last = index + 1 == count ? " and" : ",";
    words += std::format("{} \"{}\"", index == 0 ? "" : last, failures.names[index]);
  }
  if (count > most_names) words += std::format(" and {} more", count - most_names);
  words += count == 1 ? " fails" : " fail";
  if (failures.error.ends_with(':')) failures.error.remove_suffix(1);
  return failures.error.empty() ? words : std::format("{}: {}", words, failures.error);
}

std::string error_in_words(std::string_view text) {
  const Lines lines = lines_of(text);
  if (lines.empty()) return "an uncaught error";
  std::string words(trimmed(lines[0]));
  // An assertion's message goes on after a blank line: "…to be strictly equal:", "", "1 !== 2".
  if (words.ends_with(':') && lines.size() > 2 && lines[1].empty() && !is_stack_frame(lines[2]))
    words.append(" ") += trimmed(lines[2]);
  if (words.ends_with(':')) words.pop_back();
  const auto frame = std::ranges::find_if(lines, [](std::string_view line) {
    return is_stack_frame(line) && line.contains('/') && !line.contains("node:");
  });
  if (frame == lines.end()) return words;
  const std::string_view place = frame->substr(0, frame->rfind(':'));
  return std::format("{} (at {})", words, place.substr(place.rfind('/') + 1));
}

}  // namespace glassloop::explore
