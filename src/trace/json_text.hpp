// Writing JSON as text. A trace has too many small records to build a document for each.
#pragma once

#include <format>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include "glassloop/time.hpp"

namespace glassloop::trace {

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

template <typename... Arguments>
void append(std::string& text, std::format_string<Arguments...> format, Arguments&&... arguments) {
  std::format_to(std::back_inserter(text), format, std::forward<Arguments>(arguments)...);
}

inline double milliseconds(Duration time) { return static_cast<double>(time.count()) / 1e6; }
inline double milliseconds(TimePoint time) { return milliseconds(time.time_since_epoch()); }

/// Gives nothing the first time, and a separator after that.
class Comma {
 public:
  explicit Comma(std::string_view separator = ",") : separator_(separator) {}
  std::string_view operator()() { return std::exchange(first_, false) ? "" : separator_; }

 private:
  std::string_view separator_;
  bool first_ = true;
};

}  // namespace glassloop::trace
