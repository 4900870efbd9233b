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
std::expected<std::string, std::error_code> read_all(int descriptor,
                                                     std::size_t limit = largest_file);
std::expected<std::string, std::error_code> read_whole_file(const std::string& path,
                                                            std::size_t limit = largest_file);

/// Writes all of `text`, waiting for a slow reader even if the descriptor does not block.
std::error_code write_all(int descriptor, std::string_view text);

/// Lets the process open as many descriptors as it may, as Node does.
void raise_descriptor_limit();

/// Writes a file whole or not at all: until commit() the text goes to another name.
class FileDraft {
 public:
  explicit FileDraft(std::string path);
  FileDraft(const FileDraft&) = delete;
  FileDraft& operator=(const FileDraft&) = delete;
  ~FileDraft();

  void write(std::string_view text);
  /// Gives the first error of any step.
  std::error_code commit();

 private:
  std::string path_;
  std::string draft_;
  int descriptor_;
  std::error_code error_;
};

std::error_code replace_file(const std::string& path, std::string_view text);

}  // namespace glassloop
