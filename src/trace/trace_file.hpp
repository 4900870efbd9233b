// The trace as a file: one JSON object, written an event to a line, so that it can be streamed.
#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "trace/event.hpp"

namespace glassloop::trace {

inline constexpr int format_version = 1;

/// The start of the object, up to the opening of its `events`.
std::string opening_text(const Header& header);
void append_event(std::string& text, const Event& event, bool first);
/// Closes `events`. More members may follow, and then the closing brace.
inline constexpr std::string_view events_closing = "\n]";

/// Whether a file that starts like this claims to be a trace.
bool looks_like_trace(std::string_view start);
/// The events come back in order. The error says what is wrong with the file.
std::expected<Trace, std::string> parse_trace(std::string_view text);

/// Puts the events in order, and moves each worker's into a lane of its own.
void sort_events(Trace& trace);

}  // namespace glassloop::trace
