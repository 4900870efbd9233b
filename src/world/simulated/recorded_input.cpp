#include "world/simulated/recorded_input.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <tuple>

namespace glassloop {

namespace {

constexpr std::size_t chunk_size = std::size_t{64} << 10;

}  // namespace

RecordedInput::RecordedInput(int descriptor)
    : descriptor_(descriptor), is_terminal_(::isatty(descriptor) == 1) {}

RecordedInput::RecordedInput(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += chunk_size)
    chunks_.emplace_back(text.substr(at, chunk_size));
}

std::string_view RecordedInput::chunk(std::size_t index) {
  const std::scoped_lock lock(mutex_);
  while (index >= chunks_.size() && descriptor_ >= 0) shared_ ? read_shared_chunk() : read_chunk();
  return index < chunks_.size() ? chunks_[index] : std::string_view();
}

void RecordedInput::share() {
  if (shared_ || descriptor_ < 0) return;
  if (std::FILE* file = ::fdopen(::memfd_create("input", MFD_CLOEXEC), "w+"))
    shared_.reset(file, ::fclose);
}

// The lock belongs to the process, and so goes with one that is killed. A size of zero is the end.
void RecordedInput::read_shared_chunk() {
  const int file = ::fileno(shared_.get());
  const auto at = static_cast<off_t>(shared_bytes_);
  std::ignore = ::lockf(file, F_LOCK, 0);
  std::size_t size = 0;
  if (::pread(file, &size, sizeof size, at) != sizeof size) {
    const std::size_t before = chunks_.size();
    read_chunk();
    std::string none;
    std::string& chunk = chunks_.size() > before ? chunks_.back() : none;
    size = chunk.size();
    const std::array parts{iovec{&size, sizeof size}, iovec{chunk.data(), size}};
    std::ignore = ::pwritev(file, parts.data(), parts.size(), at);
  } else if (size > 0) {
    std::ignore =
        ::pread(file, chunks_.emplace_back(size, '\0').data(), size, at + off_t{sizeof size});
  } else {
    descriptor_ = -1;
  }
  shared_bytes_ += sizeof size + size;
  std::ignore = ::lockf(file, F_ULOCK, 0);
}

void RecordedInput::read_chunk() {
  std::string chunk(chunk_size, '\0');
  std::size_t size = 0;
  while (descriptor_ >= 0 && size < (is_terminal_ ? 1 : chunk_size)) {
    pollfd input{.fd = descriptor_, .events = POLLIN};
    ::poll(&input, 1, -1);
    const ssize_t count = ::read(descriptor_, &chunk[size], chunk_size - size);
    if (count > 0) {
      size += static_cast<std::size_t>(count);
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
      descriptor_ = -1;
    }
  }
  if (size > 0) chunks_.push_back(chunk.substr(0, size));
}

}  // namespace glassloop
