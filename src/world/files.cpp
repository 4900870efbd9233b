#include "world/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <format>
#include <utility>

namespace glassloop {

namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

// After a failed call: whether to make it again.
bool retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd request{.fd = descriptor, .events = event, .revents = 0};
  return ::poll(&request, 1, -1) >= 0 || errno == EINTR;
}

// Renaming over a link, or over a device such as /dev/stderr, would replace the thing itself.
std::string draft_name(const std::string& path) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path, ignored);
  const bool in_place =
      std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
  return in_place ? path : std::format("{}.{}.tmp", path, ::getpid());
}

}  // namespace

std::expected<std::string, std::error_code> read_all(int descriptor, std::size_t limit) {
  constexpr std::size_t block = std::size_t{64} << 10;
  std::string text;
  for (ssize_t count = -1; count != 0;) {
    const std::size_t size = text.size();
    if (size > limit) return std::unexpected(std::make_error_code(std::errc::file_too_large));
    text.resize_and_overwrite(size + block, [&](char* data, std::size_t) {
      count = ::read(descriptor, data + size, block);
      return count > 0 ? size + static_cast<std::size_t>(count) : size;
    });
    if (count < 0 && !retry(descriptor, POLLIN)) return std::unexpected(last_error());
  }
  return text;
}

std::expected<std::string, std::error_code> read_whole_file(const std::string& path,
                                                            std::size_t limit) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::unexpected(last_error());
  auto text = read_all(descriptor, limit);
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

void raise_descriptor_limit() {
  if (rlimit limit{}; ::getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
  }
}

FileDraft::FileDraft(std::string path)
    : path_(std::move(path)),
      draft_(draft_name(path_)),
      descriptor_(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) error_ = last_error();
}

FileDraft::~FileDraft() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (draft_ != path_) ::unlink(draft_.c_str());
}

void FileDraft::write(std::string_view text) {
  if (!error_) error_ = write_all(descriptor_, text);
}

std::error_code FileDraft::commit() {
  if (!error_ && ::close(std::exchange(descriptor_, -1)) != 0) error_ = last_error();
  if (!error_ && draft_ != path_) std::filesystem::rename(draft_, path_, error_);
  return error_;
}

std::error_code replace_file(const std::string& path, std::string_view text) {
  FileDraft draft(path);
  draft.write(text);
  return draft.commit();
}

}  // namespace glassloop
