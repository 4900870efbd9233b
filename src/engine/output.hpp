#pragma once

#include <cstdint>
#include <string_view>

namespace glassloop {

/// Where a script's standard output and standard error go.
class Output {
 public:
  enum class Stream : std::uint8_t { out = 1, error = 2 };

  struct Terminal {
    int columns = 0;  ///< Zero if the stream is not a terminal.
    int rows = 0;
  };

  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  virtual void write(Stream stream, std::string_view text) = 0;
  /// What was just written reports an error or a rejection that the script did not handle.
  virtual void unhandled(std::string_view /*error*/) {}
  [[nodiscard]] virtual Terminal terminal(Stream /*stream*/) const { return {}; }
};

}  // namespace glassloop
