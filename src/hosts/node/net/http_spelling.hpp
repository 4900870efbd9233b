#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hosts/node/net/http_faults.hpp"

namespace glassloop {

/// What a head may get away with. Where a message ends is never open to leniency.
enum class HttpLeniency : std::uint8_t {
  none,
  values,  ///< Control characters in a header's value.
  head,    ///< Those, lines that end without a carriage return, and folded values.
};

/// A line that Node takes and Beast does not, such as a status with no reason.
struct HttpSpelling {
  std::string line;  ///< For Beast to read instead.
  std::string text;  ///< The true target, reason or value.
  int version = 0;   ///< The true one, for a start line.
};

/// `line` is a line of a head or of trailers, without its line feed. Gives nothing if it is wrong.
std::optional<HttpSpelling> respell(bool request, HttpPart part, HttpFraming framing,
                                    HttpLeniency leniency, std::string_view line);

}  // namespace glassloop
