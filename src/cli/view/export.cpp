#include "cli/view/export.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "cli/simulation.hpp"
#include "cli/terminal.hpp"
#include "cli/view/child.hpp"
#include "cli/view/embedded.hpp"
#include "trace/json_text.hpp"

namespace glassloop::view {

namespace {

struct Captured final : Output {
  void write(Stream stream, std::string_view text) override {
    (stream == Stream::out ? out : errors) += text;
  }
  std::string out;
  std::string errors;
};

// The page's own code knows what its switches do, so that code is asked. It prints a key and a
// request, each on a line, for every run that it can tell is missing.
Checked<std::vector<std::string>> plan(const Subject& subject) {
  std::string text =
      std::format("{}\nplanner.plan({}, [", planner_text(), trace::json_string(subject.start));
  for (const auto& [key, reel] : subject.recordings)
    trace::append(text, "[{},{}],", trace::json_string(key), trace::json_string(reel));
  Captured output;
  Simulation simulation({}, Simulation::Work::replay);
  const Ending ending = run_script({.name = "[planner]", .text = text + "]);", .directory = "/"},
                                   simulation.surroundings(output, {}));
  if (ending.cause == Ending::Cause::finished && ending.status == 0)
    return trace::lines_of(output.out);
  return refuse(exit_status::failure, "cannot make the page: {}",
                output.errors.substr(0, output.errors.find('\n')));
}

void record(const std::vector<std::string>& lines, const TraceOptions& options, Subject& subject) {
  const std::size_t first = subject.recordings.size();
  const std::size_t count = lines.size() / 2;
  subject.recordings.resize(first + count);
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t i = 0; (i = next++) < count;)
        subject.recordings[first + i] = {lines[2 * i],
                                         reel_from_child(options, lines[(2 * i) + 1])};
    });
  }
}

}  // namespace

Checked<void> write_export(Subject subject, const TraceOptions& options,
                           const trace::Writer& write) {
  // The plain runs come first, since they decide where the switches can act.
  const int rounds = subject.recordings.empty() ? 2 : 0;
  for (int round = 0; round < rounds; ++round) {
    const Checked<std::vector<std::string>> lines = plan(subject);
    if (!lines) return std::unexpected(lines.error());
    record(*lines, options, subject);
  }
  write_page(subject, false, write);
  return {};
}

}  // namespace glassloop::view
