#include "cli/live_trace.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "cli/terminal.hpp"
#include "trace/reports.hpp"
#include "trace/trace_file.hpp"
#include "world/files.hpp"

namespace glassloop {

LiveTrace::~LiveTrace() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

Checked<void> LiveTrace::open(const std::string& path) {
  path_ = path;
  descriptor_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    return refuse(exit_status::failure, "cannot write {}: {}", path,
                  std::generic_category().message(errno));
  }
  kept_.header.streamed = true;
  text_ = trace::opening_text(kept_.header);
  flush();
  return {};
}

void LiveTrace::add(trace::Event&& event) {
  using enum trace::EventType;
  constexpr std::size_t piece = std::size_t{64} << 10;
  if (descriptor_ >= 0) trace::append_event(text_, event, std::exchange(first_, false));
  if (text_.size() >= piece) flush();
  if (event.type == file || event.type == place || event.type == finding)
    kept_.events.push_back(std::move(event));
}

// A full disk must not stop the script, so the failure is told at the end.
void LiveTrace::flush() {
  if (!text_.empty() && !error_) error_ = write_all(descriptor_, text_);
  text_.clear();
}

Checked<void> LiveTrace::close() {
  if (descriptor_ < 0) return {};
  text_.append(trace::events_closing).append("}\n");
  flush();
  if (error_) return refuse(exit_status::failure, "cannot write {}: {}", path_, error_.message());
  return {};
}

void LiveTrace::report() {
  trace::sort_events(kept_);
  StandardOutput output;
  const auto write = [&](std::string_view text) { output.write(Output::Stream::error, text); };
  write("\n");
  trace::write_findings(trace::tell(kept_).value(), text_style(Output::Stream::error), write);
}

}  // namespace glassloop
