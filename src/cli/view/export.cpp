#include "cli/view/export.hpp"

#include <openssl/evp.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "cli/simulation.hpp"
#include "cli/terminal.hpp"
#include "cli/view/child.hpp"
#include "cli/view/embedded.hpp"
#include "cli/view/errands.hpp"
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

/// Fails only if no run at all can be made. A page can say why it lacks one of several.
Checked<void> record(const std::vector<std::string>& lines, const TraceOptions& options,
                     Subject& subject) {
  std::vector<Checked<std::string>> reels(lines.size() / 2);
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t i = next++; i < reels.size(); i = next++)
        reels[i] = ask_child(options, trace_errand, lines[(2 * i) + 1]);
    });
  }
  for (std::jthread& thread : threads) thread.join();
  if (subject.recordings.empty() && !reels.empty() &&
      std::ranges::none_of(reels, &Checked<std::string>::has_value))
    return std::unexpected(reels.front().error());
  for (std::size_t i = 0; i < reels.size(); ++i) {
    subject.recordings.emplace_back(
        lines[2 * i], reels[i] ? std::move(*reels[i])
                               : std::format(R"({{"refusal":{}}})",
                                             trace::json_string(reels[i].error().message)));
  }
  return {};
}

/// Deflated, in base64. A reel shrinks to a sixth.
std::string packed(std::string_view reel) {
  uLongf size = ::compressBound(reel.size());
  std::vector<Bytef> deflated(size);
  ::compress(deflated.data(), &size, reinterpret_cast<const Bytef*>(reel.data()), reel.size());
  std::vector<unsigned char> letters((4 * (size / 3)) + 5);
  const int count = ::EVP_EncodeBlock(letters.data(), deflated.data(), static_cast<int>(size));
  return {letters.begin(), letters.begin() + count};
}

}  // namespace

Checked<void> write_export(Subject subject, const TraceOptions& options,
                           const trace::Writer& write) {
  // The plain runs come first, since they decide where the switches can act.
  const int rounds = subject.recordings.empty() ? 2 : 0;
  for (int round = 0; round < rounds; ++round) {
    Checked<void> recorded = plan(subject).and_then(
        [&](const std::vector<std::string>& lines) { return record(lines, options, subject); });
    if (!recorded) return recorded;
  }
  for (auto& recording : subject.recordings) recording.reel = packed(recording.reel);
  write_page(subject, false, write);
  return {};
}

}  // namespace glassloop::view
