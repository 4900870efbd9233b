#include "cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "engine/platform.hpp"
#include "world/files.hpp"

namespace glassloop {

namespace {

[[noreturn]] void die(std::string_view what) {
  complain("the JavaScript engine cannot go on: ", what);
  ::_exit(exit_status::out_of_memory);
}

}  // namespace

void StandardOutput::write(Stream stream, std::string_view text) {
  const std::error_code error = write_all(std::to_underlying(stream), text);
  // A stream that was closed on purpose is no failure. A full disk is one, and must not be silent.
  if (!error || error == std::errc::bad_file_descriptor || stream == Stream::error) return;
  if (error != std::errc::broken_pipe) complain("cannot write the output: ", error.message());
  ::_exit(exit_status::failure);
}

Output::Terminal StandardOutput::terminal(Stream stream) const {
  constexpr Terminal usual{.columns = 80, .rows = 24};
  winsize size{};
  if (::ioctl(std::to_underlying(stream), TIOCGWINSZ, &size) != 0) return {};
  return size.ws_col > 0 ? Terminal{size.ws_col, size.ws_row} : usual;
}

trace::TextStyle text_style(Output::Stream stream) {
  const int columns = StandardOutput().terminal(stream).columns;
  std::error_code ignored;
  const std::string folder = std::filesystem::current_path(ignored);
  if (columns == 0) return {.folder = folder};
  const char* no_colour = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe)
  return {
      .colour = no_colour == nullptr || *no_colour == '\0', .columns = columns, .folder = folder};
}

void complain(std::string_view message, std::string_view more) {
  for (const std::string_view part :
       {std::string_view("glassloop: "), message, more, std::string_view("\n")}) {
    std::ignore = write_all(STDERR_FILENO, part);
  }
}

void handle_fatal_errors() {
  set_fatal_error_handler(die);
  // Some of V8's size checks execute a trap instruction without calling any handler.
  std::ignore =
      std::signal(SIGTRAP, [](int) { die("a value grew past the size that it can hold"); });
}

}  // namespace glassloop
