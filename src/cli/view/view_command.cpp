#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "cli/tracing.hpp"
#include "cli/view/server.hpp"
#include "world/files.hpp"

namespace glassloop {

namespace {

/// Opens the user's browser. Every user can read a command line, so the address, with its token,
/// goes through a file that only this one can.
class Launcher {
 public:
  void open(const std::string& address) {
    std::error_code ignored;
    constexpr std::string_view suffix = ".html";
    file_ = (std::filesystem::temp_directory_path(ignored) / "glassloop-XXXXXX")
                .string()
                .append(suffix);
    const int file = ::mkostemps(file_.data(), suffix.size(), O_CLOEXEC);
    const bool written =
        file >= 0 &&
        !write_all(
            file,
            std::format(
                R"(<!doctype html><meta http-equiv="refresh" content="0;url={0}"><a href="{0}">Glassloop</a>)",
                address));
    if (file >= 0) ::close(file);
    std::thread([this, written] {
      if (written && run_opener()) return;
      tidy();
      complain("could not open a browser. Open the address above in one");
    }).detach();
  }

  void tidy() const { ::unlink(file_.c_str()); }

 private:
  bool run_opener() {
    std::string program = "xdg-open";
    const std::array<char*, 3> words{program.data(), file_.data(), nullptr};
    posix_spawn_file_actions_t quiet;
    ::posix_spawn_file_actions_init(&quiet);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      ::posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    pid_t child = 0;
    int status = ::posix_spawnp(&child, program.c_str(), &quiet, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&quiet);
    if (status == 0) ::waitpid(child, &status, 0);
    return status == 0;
  }

  std::string file_;
};

}  // namespace

Checked<int> view_command(ViewOptions options) {
  limit_by_default(options);
  if (const Checked<Limits> limits = limits_from(options); !limits)
    return std::unexpected(limits.error());
  view::Site site{.subject = view::lessons};
  if (!view::shows_lessons(options)) {
    const Checked<Script> script = script_from(options);
    if (!script) return std::unexpected(script.error());
    Checked<view::Subject> first = view::subject_of(options, *script);
    if (!first) return std::unexpected(first.error());
    // A saved trace is opened once. A script is read afresh, so that the page follows it.
    site.subject = [&options, script = *script, first = std::move(first)] {
      return first->recordings.empty() ? view::subject_of(options, script) : first;
    };
  }

  Launcher launcher;
  site.visited = [&] { launcher.tidy(); };
  site.listening = [&](const std::string& address) {
    StandardOutput().write(Output::Stream::out, address + "\n");
    if (::isatty(STDERR_FILENO) != 0)
      complain("the machine is at that address until you press Ctrl-C");
    if (!options.no_open) launcher.open(address);
  };
  return view::serve(options, site).transform([] { return 0; });
}

}  // namespace glassloop
