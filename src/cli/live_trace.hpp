#pragma once

#include <optional>
#include <string>

#include "cli/script_options.hpp"
#include "trace/event.hpp"

namespace glassloop {

/// Where the events of `run --trace` and `run --report` go. It streams them to a file, and keeps
/// only what the findings need, so a run can last for any time.
class LiveTrace final : public trace::EventSink {
 public:
  explicit LiveTrace(const trace::Header& header) : kept_{header, {}} {}
  ~LiveTrace() override;

  Checked<void> open(const std::string& path);
  void add(trace::Event&& event) override;
  void flush() override;
  Checked<void> close();

  /// Prints the findings on standard error.
  void report();

 private:
  trace::Trace kept_;
  std::string path_;
  int descriptor_ = -1;
  std::string text_;
  bool first_ = true;
  std::error_code error_;
};

}  // namespace glassloop
