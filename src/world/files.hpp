#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>
#include <system_error>

namespace glassloop {

/// No source file or schedule may be larger.
inline constexpr std::size_t largest_file = std::size_t{256} << 20;

/// Reads to the end of a file, a pipe or a terminal. Fails with `file_too_large` past the limit.
std::expected<std::string, std::error_code> read_all(int descriptor);
std::expected<std::string, std::error_code> read_whole_file(const std::string& path);

/// Writes all of `text`, waiting for a slow reader even if the descriptor does not block.
std::error_code write_all(int descriptor, std::string_view text);

/// Writes a file whole or not at all.
std::error_code replace_file(const std::string& path, std::string_view text);

}  // namespace glassloop
