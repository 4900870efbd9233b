#include "trace/words.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <charconv>
#include <cmath>
#include <format>

#include "engine/display_width.hpp"

namespace glassloop::trace {

using namespace std::chrono_literals;

std::string with_commas(std::int64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3) {
    digits.insert(static_cast<std::size_t>(at), ",");
  }
  return digits;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return std::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string in_words(Duration time) {
  const double milliseconds = std::chrono::duration<double, std::milli>(time).count();
  if (time >= 48h) return std::format("{} days", with_commas(std::llround(time / 24.0h)));
  if (time >= 2h) return std::format("{:.1f} h", static_cast<double>(time / 1.0h));
  if (time >= 2min) return std::format("{:.1f} min", static_cast<double>(time / 1.0min));
  const bool whole = time >= 100ms || std::abs(milliseconds - std::round(milliseconds)) < 0.05;
  return whole ? with_commas(std::llround(milliseconds)) + " ms"
               : std::format("{:.1f} ms", milliseconds);
}

std::string path_of(std::string_view name) {
  constexpr std::string_view scheme = "file://";
  if (!name.starts_with(scheme)) return std::string(name);
  std::string path;
  for (std::size_t at = scheme.size(); at < name.size(); ++at) {
    auto byte = static_cast<unsigned char>(name[at]);
    if (byte == '%' && at + 2 < name.size()) {
      std::from_chars(&name[at + 1], &name[at + 2] + 1, byte, 16);
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

std::string line_in_words(int line, std::string_view file) {
  if (line == 0) return "an unknown line";
  if (file.empty()) return std::format("line {}", line);
  const std::string path = path_of(file);
  return std::format("line {} of {}", line, printable(path.substr(path.rfind('/') + 1), 40));
}

std::string printable(std::string_view text, std::size_t most) {
  const std::string_view enough = text.substr(0, most * 4);
  const auto units = icu::UnicodeString::fromUTF8(enough);
  icu::UnicodeString safe;
  int at = 0;
  for (std::size_t count = 0; at < units.length() && count < most;
       ++count, at = units.moveIndex32(at, 1)) {
    const UChar32 character = units.char32At(at);
    if (character == '\n') {
      safe.append(u"\\n");
    } else if (character == '\t') {
      safe.append(u' ');
    } else {
      safe.append(u_charType(character) == U_CONTROL_CHAR ? 0xFFFD : character);
    }
  }
  std::string result;
  safe.toUTF8String(result);
  return at < units.length() || enough.size() < text.size() ? result + "…" : result;
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(display_width(icu::UnicodeString::fromUTF8(text)));
}

}  // namespace glassloop::trace
