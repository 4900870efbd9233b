#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace glassloop::explore {

/// What a run printed, and how it ended.
struct Outcome {
  enum class End : std::uint8_t {
    finished,
    endless,   ///< It was still running task after task when it was stopped.
    starved,   ///< One task, or the microtasks after it, did not end.
    deadlock,  ///< It would have waited for ever.
    out_of_memory,
    crashed,
  };
  static constexpr std::array<std::string_view, 6> end_names{
      "finished", "endless", "starved", "deadlock", "out-of-memory", "crashed"};

  std::string out;
  std::string error;
  End end = End::finished;
  int exit = 0;
  /// Why it fails, on one line. It is empty if it does not.
  std::string cause;

  [[nodiscard]] bool fails() const { return !cause.empty(); }
};

/// Equal for outcomes that count as one. It leaves out the frames of stacks, and the durations
/// that test runners print.
std::uint64_t key_of(const Outcome& outcome);

/// Without their line feeds.
std::vector<std::string_view> lines_of(std::string_view text);

/// What counts of a line when outcomes are compared. Nothing does of a stack frame.
std::string essence_of(std::string_view line);
bool is_stack_frame(std::string_view line);

/// The failing tests that node:test, mocha or tape name in this output, and the first one's error:
/// `the test "saves" fails: expected 2`. It is empty if they name none.
std::string failing_tests(std::string_view output);

/// The first line of an uncaught error's text, and where it was made.
std::string error_in_words(std::string_view text);

}  // namespace glassloop::explore
