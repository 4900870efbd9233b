// The forms in which a story is given out. Each is written in pieces, since it can be large.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "trace/story.hpp"

namespace glassloop::trace {

using Writer = std::function<void(std::string_view)>;

struct TextStyle {
  bool colour = false;
  int columns = 100;
  bool statements = false;
  /// Paths below it are shown relative to it.
  std::string folder;
};

void write_text(const Story& story, const TextStyle& style, const Writer& write);
void write_findings(const Story& story, const TextStyle& style, const Writer& write);
/// The chain of causes behind the first console line that is, or else contains, `text`. False if
/// none does.
bool write_why(const Story& story, std::string_view text, const TextStyle& style,
               const Writer& write);

/// The trace itself, followed by its console, findings, jobs and steps.
void write_json(const Story& story, const Writer& write);
/// What the viewer plays: the `Reel` of viewer/model/reel.ts. It is never saved on its own.
void write_reel(const Story& story, std::string_view folder, const Writer& write);
/// Chrome's trace event format, which Perfetto opens.
void write_perfetto(const Story& story, const Writer& write);

/// Passes `text` on and empties it, once it is worth a system call.
inline void drain_if_full(std::string& text, const Writer& write) {
  constexpr std::size_t piece = std::size_t{256} << 10;
  if (text.size() < piece) return;
  write(text);
  text.clear();
}

}  // namespace glassloop::trace
