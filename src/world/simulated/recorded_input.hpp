#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>

namespace glassloop {

/// Standard input for simulated runs. It is read only when a script asks, and kept, so that every
/// run gets the same chunks.
class RecordedInput {
 public:
  explicit RecordedInput(int descriptor);
  /// Has all of its text already, for a process that cannot read the descriptor itself.
  explicit RecordedInput(std::string_view text);

  [[nodiscard]] bool is_terminal() const { return is_terminal_; }
  /// A terminal's line, or else 64 KiB or what is left; empty at the end. It waits for them, so
  /// that the writer's speed cannot change a run.
  std::string_view chunk(std::size_t index);

 private:
  void read_chunk();

  int descriptor_ = -1;  // none once it has ended
  bool is_terminal_ = false;
  std::mutex mutex_;
  std::deque<std::string> chunks_;
};

}  // namespace glassloop
