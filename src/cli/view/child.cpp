#include "cli/view/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>

#include "cli/quantities.hpp"
#include "cli/terminal.hpp"
#include "cli/view/errands.hpp"
#include "world/files.hpp"

namespace glassloop::view {

using namespace std::chrono_literals;

namespace {

struct Close {
  // NOLINTNEXTLINE(cppcoreguidelines-owning-memory): this is the owner
  void operator()(std::FILE* file) const { std::ignore = std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

// A browser cannot hold a longer string.
constexpr std::size_t longest_answer = std::size_t{500} << 20;

/// Gives the process's id, or -1 with `errno` set.
pid_t spawn(std::vector<std::string> words, const std::array<int, 3>& streams) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int target = 0; const int stream : streams)
    ::posix_spawn_file_actions_adddup2(&actions, stream, target++);
  pid_t child = -1;
  errno = ::posix_spawn(&child, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  return child;
}

/// Gives why it gave up, or nothing if it read to the end.
std::string_view collect(int pipe, Duration patience, const std::function<bool()>& abandoned,
                         std::string& answer) {
  constexpr int glance_ms = 10;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::array<char, std::size_t{1} << 16> piece{};
  while (std::chrono::steady_clock::now() < deadline) {
    if (abandoned && abandoned()) return "the page no longer wants it";
    if (pollfd wanted{pipe, POLLIN, 0}; ::poll(&wanted, 1, glance_ms) <= 0) continue;
    const ssize_t size = ::read(pipe, piece.data(), piece.size());
    if (size <= 0) return {};
    answer.append(piece.data(), static_cast<std::size_t>(size));
    if (answer.size() > longest_answer) return "the trace is over the 500 MB that a page can open";
  }
  return "the run did not stop, and was killed";
}

}  // namespace

Checked<std::string> ask_child(const TraceOptions& options, std::string_view errand,
                               std::string_view request, const std::function<bool()>& abandoned) {
  const auto cannot_start = [] {
    return refuse(exit_status::failure, "cannot start a run: {}",
                  std::generic_category().message(errno));
  };
  const File input(std::tmpfile());
  const File errors(std::tmpfile());
  std::array<int, 2> pipe{};
  if (!input || !errors || write_all(::fileno(input.get()), request) ||
      ::lseek(::fileno(input.get()), 0, SEEK_SET) != 0 || ::pipe2(pipe.data(), O_CLOEXEC) != 0)
    return cannot_start();
  const File output(::fdopen(pipe[0], "r"));

  std::vector<std::string> words{"glassloop", std::string(errand_option), std::string(errand)};
  words.append_range(options.words);
  const pid_t child = spawn(words, {::fileno(input.get()), pipe[1], ::fileno(errors.get())});
  ::close(pipe[1]);
  if (child < 0) return cannot_start();

  // A run stops itself well before this, unless it is wedged.
  const Duration limit =
      std::min<Duration>(parse_duration(options.timeout.value_or("")).value_or(2s), 1h);
  const Duration patience = (limit * 15) + (errand == trace_errand ? 30s : 10min);
  std::string answer;
  const std::string_view given_up = collect(pipe[0], patience, abandoned, answer);
  if (!given_up.empty()) ::kill(child, SIGKILL);
  int status = 0;
  ::waitpid(child, &status, 0);
  if (!given_up.empty()) return refuse(exit_status::failure, "{}", given_up);
  if (status == 0) return answer;

  ::lseek(::fileno(errors.get()), 0, SEEK_SET);
  const std::string complaint = read_all(::fileno(errors.get())).value_or("");
  constexpr std::string_view prefix = "glassloop: ";
  if (!complaint.starts_with(prefix))
    return refuse(exit_status::failure, "the run crashed, probably for want of memory");
  return refuse(exit_status::failure, "{}",
                complaint.substr(prefix.size(), complaint.find('\n') - prefix.size()));
}

}  // namespace glassloop::view
