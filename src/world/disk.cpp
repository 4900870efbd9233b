#include "world/disk.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <memory>
#include <string_view>

namespace glassloop {

std::int64_t Disk::copy(int from, int to) {
  constexpr std::size_t size = std::size_t{256} << 10;
  const auto bytes = std::make_unique_for_overwrite<std::array<char, size>>();
  const std::int64_t count = read(from, {{{bytes->data(), size}}}, here);
  if (count <= 0) return count;
  const int error = write_fully(to, {bytes->data(), static_cast<std::size_t>(count)});
  return error < 0 ? error : count;
}

int Disk::read_to_end(int descriptor, std::string& text, std::size_t limit) {
  constexpr std::size_t first_block = 8192;
  for (std::int64_t count = 1; count > 0;) {
    const std::size_t size = text.size();
    if (size > limit) return -EFBIG;
    std::size_t room = text.capacity() - size;
    if (size == 0 || room == 0) room = std::max({room, size, first_block});
    text.resize_and_overwrite(size + room, [&](char* data, std::size_t) {
      count = read(descriptor, {{{data + size, room}}}, here);
      return size + static_cast<std::size_t>(std::max<std::int64_t>(count, 0));
    });
    if (count < 0) return static_cast<int>(count);
    // A file that fills the first block is worth asking for its size.
    if (FileStatus file; size == 0 && std::cmp_equal(count, room) &&
                         status(FileRef::open(descriptor), file) == 0 && file.is_file()) {
      if (std::cmp_greater(file.size, limit)) return -EFBIG;
      text.reserve(static_cast<std::size_t>(file.size) + 1);
    }
  }
  return 0;
}

int Disk::write_fully(int descriptor, std::span<char> bytes) {
  while (!bytes.empty()) {
    const std::int64_t count = write(descriptor, {{{bytes.data(), bytes.size()}}}, here);
    if (count < 0) return static_cast<int>(count);
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return 0;
}

int real_status(int directory, const char* path, int flags, FileStatus& status) {
  struct statx found;
  if (::statx(directory, path, flags, STATX_BASIC_STATS | STATX_BTIME, &found) != 0) return -errno;
  const auto time = [](const statx_timestamp& at) { return timespec{at.tv_sec, at.tv_nsec}; };
  status = {.device = makedev(found.stx_dev_major, found.stx_dev_minor),
            .inode = found.stx_ino,
            .special_device = makedev(found.stx_rdev_major, found.stx_rdev_minor),
            .mode = found.stx_mode,
            .links = found.stx_nlink,
            .user = found.stx_uid,
            .group = found.stx_gid,
            .size = static_cast<std::int64_t>(found.stx_size),
            .block_size = found.stx_blksize,
            .blocks = static_cast<std::int64_t>(found.stx_blocks),
            .accessed = time(found.stx_atime),
            .modified = time(found.stx_mtime),
            .changed = time(found.stx_ctime),
            .born = time(found.stx_btime)};
  return 0;
}

int real_listing(int descriptor, std::vector<DirectoryEntry>& entries) {
  alignas(dirent64) std::array<char, std::size_t{32} << 10> records;
  for (;;) {
    const ssize_t size = ::getdents64(descriptor, records.data(), records.size());
    if (size <= 0) return static_cast<int>(or_errno(size));
    for (const char* at = records.data(); at < records.data() + size;) {
      const auto* record = reinterpret_cast<const dirent64*>(at);
      const std::string_view name = at + offsetof(dirent64, d_name);
      if (name != "." && name != "..")
        entries.push_back({std::string(name), static_cast<std::uint32_t>(DTTOIF(record->d_type))});
      at += record->d_reclen;
    }
  }
}

}  // namespace glassloop
