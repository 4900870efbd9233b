#pragma once

#include <string_view>

#include "engine/output.hpp"
#include "trace/reports.hpp"

namespace glassloop {

namespace exit_status {
inline constexpr int failure = 1;
inline constexpr int usage = 2;
inline constexpr int out_of_time = 124;
inline constexpr int out_of_memory = 125;
}  // namespace exit_status

/// The process's own streams. Nothing is buffered, so no way of ending can lose or reorder output.
class StandardOutput final : public Output {
 public:
  void write(Stream stream, std::string_view text) override;
  [[nodiscard]] Terminal terminal(Stream stream) const override;
};

/// Colour for a terminal, unless NO_COLOR is set, and its width.
trace::TextStyle text_style(Output::Stream stream);

/// Writes "glassloop: MESSAGE" to standard error. It allocates nothing, so a signal handler may
/// call it.
void complain(std::string_view message, std::string_view more = {});

/// Makes an error that V8 cannot survive end the process with a message and status 125.
void handle_fatal_errors();

}  // namespace glassloop
