#pragma once

#include <v8.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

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
  [[nodiscard]] bool has(const std::string& file) const { return texts_.contains(file); }

  [[nodiscard]] std::optional<std::u16string> line(v8::Isolate* isolate, const Position& at) const;
  /// "file:line", then the line and a caret under the place if the text is known. A very long line
  /// is cut to the part around the caret.
  [[nodiscard]] std::string excerpt(v8::Isolate* isolate, const Position& at) const;

  /// Text that probes added to a file. `column` is where it starts in the file as V8 has it.
  struct Insertion {
    int line;
    int column;
    int length;
  };
  /// They must be in order.
  void set_insertions(const std::string& file, std::span<const Insertion> insertions);
  /// The column in the file as it was written, given V8's.
  [[nodiscard]] int original_column(const std::string& file, int line, int column) const;

  /// Where a frame is, in the file as it was written.
  [[nodiscard]] Position position(v8::Isolate* isolate, v8::Local<v8::StackFrame> frame) const;
  /// Where the script is: "line 4", or outside the first file "line 4 of lockfile/index.js". It is
  /// empty if only the host's code is running.
  [[nodiscard]] std::string line_in_words(v8::Isolate* isolate) const;
  /// Where a message points, as an `Origin` for host JavaScript, or undefined.
  [[nodiscard]] Value origin(v8::Isolate* isolate, v8::Local<v8::Message> message) const;
  /// Empty if the file is not known.
  [[nodiscard]] std::string text(v8::Isolate* isolate, const std::string& file) const;

 private:
  struct Shift {
    Insertion insertion;
    int earlier;  // what was inserted before it on its line
  };

  std::string first_;
  std::unordered_map<std::string, v8::Global<v8::String>> texts_;
  std::unordered_map<std::string, std::vector<Shift>> shifts_;
};

std::u16string to_utf16(v8::Isolate* isolate, v8::Local<v8::String> string);

}  // namespace glassloop
