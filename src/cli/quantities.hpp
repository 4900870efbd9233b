#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "glassloop/time.hpp"

namespace glassloop {

/// A positive time with its unit: "500ms", "1.5s", "2m", "1h".
std::optional<Duration> parse_duration(std::string_view text);

/// A positive size with its unit, in powers of 1024: "64M", "1.5G", "512MB", "512MiB".
std::optional<std::size_t> parse_size(std::string_view text);

}  // namespace glassloop
