// Small pieces of English that findings and narration share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "glassloop/time.hpp"

namespace glassloop::trace {

inline constexpr Duration frame_interval = Duration(std::chrono::seconds(1)) / 60;
/// About how many frames would have been drawn in that time.
inline std::int64_t frames_in(Duration time) {
  return (time + (frame_interval / 2)) / frame_interval;
}

/// "9,998"
std::string with_commas(std::int64_t number);
/// "1 frame", "12 frames"
std::string counted(std::int64_t count, std::string_view noun);
/// "0.5 ms", "16.7 ms", "1,000 ms", "2.5 min"
std::string in_words(Duration time);
/// "line 4", or with a file "line 4 of util.js". Line 0 is "an unknown line".
std::string line_in_words(int line, std::string_view file = {});
/// The path of a trace's file, which a module names by its `file:` URL.
std::string path_of(std::string_view name);
/// Text that is safe on a terminal and on one line, cut to about `most` characters.
std::string printable(std::string_view text, std::size_t most);
/// The columns that UTF-8 text takes on a terminal.
std::size_t width_of(std::string_view text);

}  // namespace glassloop::trace
