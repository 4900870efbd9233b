#pragma once

#include <sys/stat.h>
#include <sys/uio.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "world/change_feed.hpp"

namespace glassloop {

struct FileStatus {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uint64_t special_device = 0;
  std::uint32_t mode = 0;
  std::uint32_t links = 0;
  std::uint32_t user = 0;
  std::uint32_t group = 0;
  std::int64_t size = 0;
  std::int64_t block_size = 0;
  std::int64_t blocks = 0;
  timespec accessed{};
  timespec modified{};
  timespec changed{};
  timespec born{};

  [[nodiscard]] bool is_file() const { return S_ISREG(mode); }
  [[nodiscard]] bool is_directory() const { return S_ISDIR(mode); }
  [[nodiscard]] bool is_link() const { return S_ISLNK(mode); }
  [[nodiscard]] bool is_same(const FileStatus& other) const {
    return device == other.device && inode == other.inode;
  }
};

/// Type, block size, fragment size, blocks, free blocks, available blocks, files, free files.
using VolumeStatus = std::array<std::uint64_t, 8>;

struct DirectoryEntry {
  std::string name;
  std::uint32_t type;  ///< The S_IFMT bits of its mode, or zero if they are not known.
};

/// A file, by its path or by a descriptor.
struct FileRef {
  const char* path = nullptr;
  int descriptor = -1;
  bool follow = true;  ///< Whether a path that ends in a link means its target.

  static FileRef at(const std::string& path) { return {.path = path.c_str()}; }
  static FileRef link_at(const std::string& path) {
    return {.path = path.c_str(), .follow = false};
  }
  static FileRef open(int descriptor) { return {.descriptor = descriptor}; }
};

/// Linux's file system calls. Each is atomic, and a failure is a negated errno, as from the kernel.
/// The working directory is the disk's own, and no descriptor outlives the disk.
class Disk {
 public:
  using Path = const std::string&;
  using Buffers = std::span<const iovec>;
  /// As a position: the descriptor's own, which then moves on.
  static constexpr std::int64_t here = -1;

  Disk() = default;
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  virtual ~Disk() = default;

  /// Comes first in a run. Only a simulated disk uses the seed.
  virtual void begin(Path directory, std::uint64_t seed) = 0;
  virtual int change_directory(Path path) = 0;
  /// Sets it unless `mask` is negative, and gives the old one.
  virtual int umask(int mask) = 0;
  /// For temporary names.
  virtual std::uint64_t random() = 0;

  virtual int open(Path path, int flags, std::uint32_t mode) = 0;
  virtual int close(int descriptor) = 0;
  virtual std::int64_t read(int descriptor, Buffers buffers, std::int64_t position) = 0;
  virtual std::int64_t write(int descriptor, Buffers buffers, std::int64_t position) = 0;
  /// Copies some of what is left of a file, and says how much: zero at its end.
  virtual std::int64_t copy(int from, int to);
  virtual int truncate(int descriptor, std::int64_t size) = 0;
  virtual int flush(int descriptor, bool data_only) = 0;
  /// All of an open directory but "." and "..".
  virtual int list(int descriptor, std::vector<DirectoryEntry>& entries) = 0;

  virtual int status(FileRef file, FileStatus& status) = 0;
  virtual int volume_status(Path path, VolumeStatus& status) = 0;
  virtual int access(Path path, int mode) = 0;
  virtual int set_mode(FileRef file, std::uint32_t mode) = 0;
  virtual int set_owner(FileRef file, std::uint32_t user, std::uint32_t group) = 0;
  /// The time of access, then of modification.
  virtual int set_times(FileRef file, const std::array<timespec, 2>& times) = 0;

  virtual int make_directory(Path path, std::uint32_t mode) = 0;
  virtual int remove_directory(Path path) = 0;
  virtual int unlink(Path path) = 0;
  virtual int rename(Path from, Path to) = 0;
  virtual int link(Path existing, Path path) = 0;
  virtual int symlink(Path target, Path path) = 0;
  virtual int read_link(Path path, std::string& target) = 0;
  virtual int real_path(Path path, std::string& real) = 0;

  /// `ready` is called, on any thread, when the feed has something to take. The feed must not
  /// outlive the disk.
  virtual std::unique_ptr<ChangeFeed> open_feed(std::function<void()> ready) = 0;

  /// Reads until the end, into a `text` that is empty. Fails with EFBIG past the limit.
  int read_to_end(int descriptor, std::string& text, std::size_t limit);
  int write_fully(int descriptor, std::span<char> bytes);
};

/// The result of a system call, with a failure as a negated errno.
template <typename Number>
Number or_errno(Number result) {
  return result < 0 ? -errno : result;
}

/// What two calls give for the real disk, for both kinds of Disk.
int real_status(int directory, const char* path, int flags, FileStatus& status);
int real_listing(int descriptor, std::vector<DirectoryEntry>& entries);

/// Closes a descriptor when it goes.
class OpenFile {
 public:
  OpenFile(Disk& disk, Disk::Path path, int flags, std::uint32_t mode = 0666)
      : disk_(&disk), descriptor_(disk.open(path, flags, mode)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(); }

  /// Negative if it could not be opened, and then the error.
  [[nodiscard]] int get() const { return descriptor_; }
  int release() { return std::exchange(descriptor_, -1); }
  int close() { return descriptor_ < 0 ? 0 : disk_->close(release()); }

 private:
  Disk* disk_;
  int descriptor_;
};

}  // namespace glassloop
