#include "world/real/real_disk.hpp"

#include <sys/random.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <format>

#include "world/files.hpp"

namespace glassloop {

namespace {

template <typename Call>
auto uninterrupted(const Call& call) {
  for (;;) {
    if (const auto result = or_errno(call()); result != -EINTR) return result;
  }
}

int count_of(Disk::Buffers buffers) {
  return static_cast<int>(std::min<std::size_t>(buffers.size(), IOV_MAX));
}

int link_flags(FileRef file) { return file.follow ? 0 : AT_SYMLINK_NOFOLLOW; }

}  // namespace

RealDisk::~RealDisk() {
  for (std::size_t descriptor = 0; descriptor < opened_.size(); ++descriptor) {
    if (opened_[descriptor]) ::close(static_cast<int>(descriptor));
  }
  if (directory_ != AT_FDCWD) ::close(directory_);
  if (original_umask_ >= 0) ::umask(static_cast<mode_t>(original_umask_));
}

void RealDisk::begin(Path directory, std::uint64_t /*seed*/) {
  std::array<char, PATH_MAX> own{};
  if (!::getcwd(own.data(), own.size()) || directory != own.data()) change_directory(directory);
}

// The process's own stays as it is, for the files that the command itself writes.
int RealDisk::change_directory(Path path) {
  const int opened = or_errno(::openat(directory_, path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  if (opened < 0) return opened;
  int error = or_errno(::faccessat(opened, ".", X_OK, 0));
  const std::scoped_lock lock(mutex_);
  if (error == 0 && directory_ == AT_FDCWD) {
    directory_ = opened;
    return 0;
  }
  // Under the same number, since a pool thread may be about to use it.
  if (error == 0) error = std::min(or_errno(::dup3(opened, directory_, O_CLOEXEC)), 0);
  ::close(opened);
  return error;
}

int RealDisk::umask(int mask) {
  const std::scoped_lock lock(mutex_);
  const mode_t old = ::umask(mask < 0 ? S_IWGRP | S_IWOTH : static_cast<mode_t>(mask));
  if (mask < 0) ::umask(old);
  if (original_umask_ < 0) original_umask_ = static_cast<int>(old);
  return static_cast<int>(old);
}

std::uint64_t RealDisk::random() {
  std::uint64_t bits = 0;
  uninterrupted([&] { return ::getrandom(&bits, sizeof bits, 0); });
  return bits;
}

int RealDisk::open(Path path, int flags, std::uint32_t mode) {
  const auto attempt = [&] { return ::openat(directory_, path.c_str(), flags | O_CLOEXEC, mode); };
  int descriptor = uninterrupted(attempt);
  if (descriptor == -EMFILE) {
    raise_descriptor_limit();
    descriptor = uninterrupted(attempt);
  }
  if (descriptor <= STDERR_FILENO) return descriptor;
  const auto index = static_cast<std::size_t>(descriptor);
  const std::scoped_lock lock(mutex_);
  if (index >= opened_.size()) opened_.resize(index + 1);
  opened_[index] = true;
  return descriptor;
}

int RealDisk::close(int descriptor) {
  {
    const auto index = static_cast<std::size_t>(descriptor);
    const std::scoped_lock lock(mutex_);
    if (index < opened_.size() && opened_[index]) {
      opened_[index] = false;
    } else if (descriptor > STDERR_FILENO && ::fcntl(descriptor, F_GETFD) != 0) {
      return -EBADF;  // a second close must not take what the loop has since opened
    }
  }
  const int error = or_errno(::close(descriptor));
  return error == -EINTR ? 0 : error;
}

std::int64_t RealDisk::read(int descriptor, Buffers buffers, std::int64_t position) {
  return uninterrupted([&] {
    if (position >= 0) return ::preadv(descriptor, buffers.data(), count_of(buffers), position);
    return buffers.size() == 1 ? ::read(descriptor, buffers[0].iov_base, buffers[0].iov_len)
                               : ::readv(descriptor, buffers.data(), count_of(buffers));
  });
}

std::int64_t RealDisk::write(int descriptor, Buffers buffers, std::int64_t position) {
  return uninterrupted([&] {
    if (position >= 0) return ::pwritev(descriptor, buffers.data(), count_of(buffers), position);
    return buffers.size() == 1 ? ::write(descriptor, buffers[0].iov_base, buffers[0].iov_len)
                               : ::writev(descriptor, buffers.data(), count_of(buffers));
  });
}

// The kernel copies only between regular files of one file system, and takes /proc's for empty.
std::int64_t RealDisk::copy(int from, int to) {
  const ssize_t count = ::copy_file_range(from, nullptr, to, nullptr, INT_MAX, 0);
  return count > 0 ? count : Disk::copy(from, to);
}

int RealDisk::truncate(int descriptor, std::int64_t size) {
  return uninterrupted([&] { return ::ftruncate(descriptor, size); });
}

int RealDisk::flush(int descriptor, bool data_only) {
  return uninterrupted([&] { return data_only ? ::fdatasync(descriptor) : ::fsync(descriptor); });
}

int RealDisk::list(int descriptor, std::vector<DirectoryEntry>& entries) {
  return real_listing(descriptor, entries);
}

int RealDisk::status(FileRef file, FileStatus& status) {
  return file.path ? real_status(directory_, file.path, link_flags(file), status)
                   : real_status(file.descriptor, "", AT_EMPTY_PATH, status);
}

int RealDisk::volume_status(Path path, VolumeStatus& status) {
  const OpenFile file(*this, path, O_PATH);
  if (file.get() < 0) return file.get();
  struct statfs found{};
  if (::fstatfs(file.get(), &found) != 0) return -errno;
  status = {static_cast<std::uint64_t>(found.f_type),
            static_cast<std::uint64_t>(found.f_bsize),
            static_cast<std::uint64_t>(found.f_frsize),
            found.f_blocks,
            found.f_bfree,
            found.f_bavail,
            found.f_files,
            found.f_ffree};
  return 0;
}

int RealDisk::access(Path path, int mode) {
  return or_errno(::faccessat(directory_, path.c_str(), mode, 0));
}

int RealDisk::set_mode(FileRef file, std::uint32_t mode) {
  return or_errno(file.path ? ::fchmodat(directory_, file.path, mode, 0)
                            : ::fchmod(file.descriptor, mode));
}

int RealDisk::set_owner(FileRef file, std::uint32_t user, std::uint32_t group) {
  return or_errno(file.path ? ::fchownat(directory_, file.path, user, group, link_flags(file))
                            : ::fchown(file.descriptor, user, group));
}

int RealDisk::set_times(FileRef file, const std::array<timespec, 2>& times) {
  return or_errno(file.path ? ::utimensat(directory_, file.path, times.data(), link_flags(file))
                            : ::futimens(file.descriptor, times.data()));
}

int RealDisk::make_directory(Path path, std::uint32_t mode) {
  return or_errno(::mkdirat(directory_, path.c_str(), mode));
}

int RealDisk::remove_directory(Path path) {
  return or_errno(::unlinkat(directory_, path.c_str(), AT_REMOVEDIR));
}

int RealDisk::unlink(Path path) { return or_errno(::unlinkat(directory_, path.c_str(), 0)); }

int RealDisk::rename(Path from, Path to) {
  return or_errno(::renameat(directory_, from.c_str(), directory_, to.c_str()));
}

int RealDisk::link(Path existing, Path path) {
  return or_errno(::linkat(directory_, existing.c_str(), directory_, path.c_str(), 0));
}

int RealDisk::symlink(Path target, Path path) {
  return or_errno(::symlinkat(target.c_str(), directory_, path.c_str()));
}

int RealDisk::read_link(Path path, std::string& target) {
  std::array<char, PATH_MAX> text;
  const ssize_t size = ::readlinkat(directory_, path.c_str(), text.data(), text.size());
  if (size < 0) return -errno;
  target.assign(text.data(), static_cast<std::size_t>(size));
  return 0;
}

std::string RealDisk::reachable(Path path) const {
  const bool as_it_is = directory_ == AT_FDCWD || path.empty() || path.starts_with('/');
  return as_it_is ? path : std::format("/proc/self/fd/{}/{}", directory_.load(), path);
}

int RealDisk::real_path(Path path, std::string& real) {
  std::array<char, PATH_MAX> text;
  if (!::realpath(reachable(path).c_str(), text.data())) return -errno;
  real = text.data();
  return 0;
}

}  // namespace glassloop
