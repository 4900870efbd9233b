#pragma once

#include <v8.h>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "engine/values.hpp"

namespace glassloop {

/// The names of our own scripts start with this, and no stack that a user sees has their frames.
inline constexpr std::string_view internal_scheme = "glassloop:";

/// Lines count from 1 and columns from 0, in UTF-16 units.
struct Position {
  std::string file;
  int line = 0;
  int column = 0;
  int end_column = 0;
};

/// The text of the user's scripts, kept for showing where something happened.
class Sources {
 public:
  void add(v8::Isolate* isolate, v8::Local<v8::String> name, v8::Local<v8::String> text);

  [[nodiscard]] std::optional<std::u16string> line(v8::Isolate* isolate, const Position& at) const;
  /// "file:line", then the line and a caret under the place if the text is known. A very long line
  /// is cut to the part around the caret.
  [[nodiscard]] std::string excerpt(v8::Isolate* isolate, const Position& at) const;

 private:
  std::unordered_map<std::string, v8::Global<v8::String>> texts_;
};

/// The columns that text takes on a terminal.
int display_width(std::u16string_view text);

std::u16string to_utf16(v8::Isolate* isolate, v8::Local<v8::String> string);

/// Where a message points, as an `Origin` for host JavaScript, or undefined.
Value origin_of(v8::Isolate* isolate, v8::Local<v8::Message> message);

}  // namespace glassloop
