// Node's name for each thing that can be wrong with an HTTP message.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace glassloop {

inline constexpr auto http_methods = std::to_array<std::string_view>(
    {"GET",     "POST",     "PUT",       "DELETE", "HEAD",        "PATCH",      "OPTIONS",
     "CONNECT", "TRACE",    "ACL",       "BIND",   "CHECKOUT",    "COPY",       "LINK",
     "LOCK",    "M-SEARCH", "MERGE",     "MKCOL",  "MKACTIVITY",  "MKCALENDAR", "MOVE",
     "NOTIFY",  "PROPFIND", "PROPPATCH", "PURGE",  "QUERY",       "REBIND",     "REPORT",
     "SEARCH",  "SOURCE",   "SUBSCRIBE", "UNBIND", "UNSUBSCRIBE", "UNLINK",     "UNLOCK"});

/// It is false if nothing is wrong.
struct HttpFault {
  std::string_view code;
  std::string_view reason;
  std::size_t offset = 0;

  explicit operator bool() const { return !code.empty(); }
};

inline constexpr HttpFault head_overflow{"HPE_HEADER_OVERFLOW", "Header overflow"};
inline constexpr HttpFault extension_overflow{"HPE_CHUNK_EXTENSIONS_OVERFLOW",
                                              "Chunk extensions overflow"};

/// What comes next in a message.
enum class HttpPart : std::uint8_t {
  start_line,
  first_field,
  field,
  body,
  first_chunk,
  next_chunk
};

constexpr bool is_chunk_line(HttpPart part) {
  return part == HttpPart::first_chunk || part == HttpPart::next_chunk;
}

/// The headers that say where a message ends. Two parsers that could read them differently are how
/// requests get smuggled, so whatever is ambiguous is refused.
struct HttpFraming {
  bool has_length = false;
  bool has_encoding = false;
  bool chunked = false;
  bool has_upgrade = false;

  HttpFault add(bool request, std::string_view name, std::string_view value);
};

/// Compares without regard to case.
bool is_named(std::string_view text, std::string_view lower);
/// Without the spaces and tabs at either end.
std::string_view trimmed(std::string_view text);

HttpFault target_fault(std::string_view method, std::string_view target);
/// `extension` is all of a chunk's line after its size.
HttpFault extension_fault(std::string_view extension);
/// The first fault in the line that `text` begins with, which may be unfinished.
HttpFault find_fault(bool request, HttpPart part, HttpFraming framing, std::string_view text);

}  // namespace glassloop
