#include "world/simulated/disk/contents.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "world/disk.hpp"

namespace glassloop {

Medium::~Medium() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool Medium::take(std::size_t bytes) {
  if (bytes > capacity - used_) return false;
  used_ += bytes;
  return true;
}

int Medium::open(const std::string& path) {
  if (descriptor_ >= 0 && path == open_path_) return descriptor_;
  if (descriptor_ >= 0) ::close(descriptor_);
  open_path_ = path;
  constexpr int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
  descriptor_ = or_errno(::open(path.c_str(), flags | O_NOATIME));
  // Only its owner may read a file without leaving a time of access.
  if (descriptor_ == -EPERM) descriptor_ = or_errno(::open(path.c_str(), flags));
  return descriptor_;
}

std::int64_t Medium::read(const std::string& path, std::span<char> bytes, std::int64_t position) {
  const int descriptor = open(path);
  if (descriptor < 0) return descriptor;
  std::int64_t total = 0;
  while (!bytes.empty()) {
    const ssize_t count = ::pread(descriptor, bytes.data(), bytes.size(), position + total);
    if (count < 0 && errno != EINTR) return -errno;
    if (count == 0) break;
    if (count < 0) continue;
    total += count;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return total;
}

bool Contents::reserve(std::size_t bytes) {
  if (!medium_->take(bytes)) return false;
  reserved_ += bytes;
  return true;
}

void Contents::lay_over(std::string real_path, std::int64_t size) {
  real_path_ = std::move(real_path);
  real_size_ = size_ = size;
}

int Contents::measure() {
  constexpr std::int64_t most = std::int64_t{16} << 20;
  const std::string path = std::exchange(real_path_, {});
  resize(0);
  std::string page(page_size, '\0');
  for (std::int64_t count = page_size; count == page_size && size_ < most;) {
    count = medium_->read(path, page, size_);
    if (count > 0) count = write({page.data(), static_cast<std::size_t>(count)}, size_);
    if (count < 0) return static_cast<int>(count);
  }
  return 0;
}

std::int64_t Contents::stored() const {
  return std::min(size_, real_size_ + static_cast<std::int64_t>(held_));
}

void Contents::resize(std::int64_t size) {
  const std::size_t before = held_;
  while (!pages_.empty()) {
    auto& [start, page] = *pages_.rbegin();
    const auto kept =
        static_cast<std::size_t>(std::clamp<std::int64_t>(size - start, 0, std::ssize(page)));
    held_ -= page.size() - kept;
    if (kept > 0) {
      page.resize(kept);
      if (kept < page.capacity() / 2) page.shrink_to_fit();
      break;
    }
    held_ -= page_overhead;
    pages_.erase(std::prev(pages_.end()));
  }
  medium_->give_back(before - held_);
  real_size_ = std::min(real_size_, size);
  size_ = size;
}

std::int64_t Contents::read_under(std::span<char> bytes, std::int64_t position) const {
  const auto shown = static_cast<std::size_t>(
      std::clamp<std::int64_t>(real_size_ - position, 0, std::ssize(bytes)));
  const std::int64_t count =
      shown > 0 ? medium_->read(real_path_, bytes.first(shown), position) : 0;
  if (count >= 0) std::ranges::fill(bytes.subspan(static_cast<std::size_t>(count)), '\0');
  return count;
}

std::int64_t Contents::read(std::span<char> bytes, std::int64_t position) const {
  const std::int64_t total = std::clamp<std::int64_t>(size_ - position, 0, std::ssize(bytes));
  for (const std::int64_t end = position + total; position < end;) {
    const std::int64_t start = position - (position % page_size);
    const auto page = pages_.lower_bound(start);
    const bool written = page != pages_.end() && page->first == start;
    std::int64_t stop = page == pages_.end() ? end : page->first;
    if (written) stop += page_size;
    const std::span piece = bytes.first(static_cast<std::size_t>(std::min(stop, end) - position));
    if (written) {
      const auto offset = std::min(static_cast<std::size_t>(position - start), page->second.size());
      std::ranges::fill(piece.subspan(page->second.copy(piece.data(), piece.size(), offset)), '\0');
    } else if (const std::int64_t count = read_under(piece, position); count < 0) {
      return count;
    }
    position += std::ssize(piece);
    bytes = bytes.subspan(piece.size());
  }
  return total;
}

int Contents::write_page(std::int64_t start, std::size_t offset, std::span<const char> bytes) {
  auto page = pages_.find(start);
  const bool fresh = page == pages_.end();
  std::string under;
  if (fresh) {
    under.resize(
        static_cast<std::size_t>(std::clamp<std::int64_t>(real_size_ - start, 0, page_size)));
    if (const std::int64_t count = read_under(under, start); count < 0)
      return static_cast<int>(count);
  }
  const std::size_t old_size = fresh ? under.size() : page->second.size();
  const std::size_t new_size = std::max(old_size, offset + bytes.size());
  const std::size_t cost = fresh ? new_size + page_overhead : new_size - old_size;
  if (!medium_->take(cost)) return -ENOSPC;
  held_ += cost;
  if (fresh) page = pages_.emplace(start, std::move(under)).first;
  page->second.resize(new_size);
  std::ranges::copy(bytes, page->second.data() + offset);
  if (new_size == page_size) page->second.shrink_to_fit();
  return 0;
}

std::int64_t Contents::write(std::span<const char> bytes, std::int64_t position) {
  std::int64_t total = 0;
  while (!bytes.empty()) {
    const std::int64_t offset = position % page_size;
    const std::span piece =
        bytes.first(std::min(bytes.size(), static_cast<std::size_t>(page_size - offset)));
    if (const int error = write_page(position - offset, static_cast<std::size_t>(offset), piece))
      return total > 0 ? total : error;
    total += std::ssize(piece);
    position += std::ssize(piece);
    size_ = std::max(size_, position);
    bytes = bytes.subspan(piece.size());
  }
  return total;
}

}  // namespace glassloop
