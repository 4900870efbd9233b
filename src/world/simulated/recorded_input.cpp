#include "world/simulated/recorded_input.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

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
  while (index >= chunks_.size() && descriptor_ >= 0) read_chunk();
  return index < chunks_.size() ? chunks_[index] : std::string_view();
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
