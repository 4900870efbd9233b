#pragma once

#include <cstddef>
#include <cstdio>
#include <deque>
#include <memory>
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

  /// Has the processes that are forked after this get the same chunks, whichever reads them first.
  void share();

  [[nodiscard]] bool is_terminal() const { return is_terminal_; }
  /// A terminal's line, or else 64 KiB or what is left; empty at the end. It waits for them, so
  /// that the writer's speed cannot change a run.
  std::string_view chunk(std::size_t index);

 private:
  void read_chunk();
  void read_shared_chunk();

  int descriptor_ = -1;  // none once it has ended
  bool is_terminal_ = false;
  std::mutex mutex_;
  std::deque<std::string> chunks_;
  std::shared_ptr<std::FILE> shared_;  // the chunks so far, each after its size
  std::size_t shared_bytes_ = 0;       // how much of that this process has
};

}  // namespace glassloop
