#pragma once

#include <fcntl.h>

#include <atomic>
#include <mutex>
#include <vector>

#include "world/disk.hpp"

namespace glassloop {

/// The system's files. Any thread may call it.
class RealDisk final : public Disk {
 public:
  ~RealDisk() override;

  void begin(Path directory, std::uint64_t seed) override;
  int change_directory(Path path) override;
  int umask(int mask) override;
  std::uint64_t random() override;

  int open(Path path, int flags, std::uint32_t mode) override;
  int close(int descriptor) override;
  std::int64_t read(int descriptor, Buffers buffers, std::int64_t position) override;
  std::int64_t write(int descriptor, Buffers buffers, std::int64_t position) override;
  std::int64_t copy(int from, int to) override;
  int truncate(int descriptor, std::int64_t size) override;
  int flush(int descriptor, bool data_only) override;
  int list(int descriptor, std::vector<DirectoryEntry>& entries) override;

  int status(FileRef file, FileStatus& status) override;
  int volume_status(Path path, VolumeStatus& status) override;
  int access(Path path, int mode) override;
  int set_mode(FileRef file, std::uint32_t mode) override;
  int set_owner(FileRef file, std::uint32_t user, std::uint32_t group) override;
  int set_times(FileRef file, const std::array<timespec, 2>& times) override;

  int make_directory(Path path, std::uint32_t mode) override;
  int remove_directory(Path path) override;
  int unlink(Path path) override;
  int rename(Path from, Path to) override;
  int link(Path existing, Path path) override;
  int symlink(Path target, Path path) override;
  int read_link(Path path, std::string& target) override;
  int real_path(Path path, std::string& real) override;

  // real_feed.cpp
  std::unique_ptr<ChangeFeed> open_feed(std::function<void()> ready) override;

  /// A path to the same file for a call that knows only the process's working directory.
  [[nodiscard]] std::string reachable(Path path) const;

 private:
  std::atomic<int> directory_ = AT_FDCWD;
  std::mutex mutex_;
  std::vector<bool> opened_;  // by descriptor
  int original_umask_ = -1;
};

}  // namespace glassloop
