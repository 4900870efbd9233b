#include "world/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <format>

namespace glassloop {

namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

// After a failed call: whether to make it again.
bool retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd request{.fd = descriptor, .events = event, .revents = 0};
  return ::poll(&request, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

std::expected<std::string, std::error_code> read_all(int descriptor) {
  constexpr std::size_t block = std::size_t{64} << 10;
  std::string text;
  for (ssize_t count = -1; count != 0;) {
    const std::size_t size = text.size();
    if (size > largest_file)
      return std::unexpected(std::make_error_code(std::errc::file_too_large));
    text.resize_and_overwrite(size + block, [&](char* data, std::size_t) {
      count = ::read(descriptor, data + size, block);
      return count > 0 ? size + static_cast<std::size_t>(count) : size;
    });
    if (count < 0 && !retry(descriptor, POLLIN)) return std::unexpected(last_error());
  }
  return text;
}

std::expected<std::string, std::error_code> read_whole_file(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::unexpected(last_error());
  auto text = read_all(descriptor);
  ::close(descriptor);
  return text;
}

std::error_code write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (!retry(descriptor, POLLOUT)) {
      return last_error();
    }
  }
  return {};
}

std::error_code replace_file(const std::string& path, std::string_view text) {
  namespace fs = std::filesystem;
  constexpr mode_t anyone = 0666;
  std::error_code error;
  // Renaming over a link or a device such as /dev/stderr would replace the thing itself.
  const fs::file_status status = fs::symlink_status(path, error);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const std::string draft = in_place ? path : std::format("{}.{}.tmp", path, ::getpid());

  const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, anyone);
  if (descriptor < 0) return last_error();
  error = write_all(descriptor, text);
  if (::close(descriptor) != 0 && !error) error = last_error();
  if (in_place) return error;
  if (!error) fs::rename(draft, path, error);
  if (error) ::unlink(draft.c_str());
  return error;
}

}  // namespace glassloop
