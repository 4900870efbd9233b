// The simulated disk's open files, devices and standard streams.
#include <fcntl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>

#include "world/simulated/disk/simulated_disk.hpp"

namespace glassloop {

namespace {

// https://www.kernel.org/doc/html/latest/admin-guide/devices.html
enum class Device : std::uint8_t { other, null, zero, full, random };

Device device_of(const FileStatus& status) {
  if (!S_ISCHR(status.mode) || major(status.special_device) != 1) return Device::other;
  switch (minor(status.special_device)) {
    case 3: return Device::null;
    case 5: return Device::zero;
    case 7: return Device::full;
    case 8:
    case 9: return Device::random;
    default: return Device::other;
  }
}

constexpr std::int64_t largest_size = std::int64_t{1} << 44;

bool reads(int flags) { return (flags & O_ACCMODE) == O_RDONLY || (flags & O_ACCMODE) == O_RDWR; }
bool writes(int flags) { return (flags & O_ACCMODE) == O_WRONLY || (flags & O_ACCMODE) == O_RDWR; }

bool is_output(int stream) { return stream == STDOUT_FILENO || stream == STDERR_FILENO; }

// Goes through the buffers until one is not done in full.
std::int64_t transfer(Disk::Buffers buffers, const auto& one) {
  std::int64_t total = 0;
  for (const iovec& buffer : buffers) {
    const std::int64_t count = one({static_cast<char*>(buffer.iov_base), buffer.iov_len}, total);
    if (count < 0) return total > 0 ? total : count;
    total += count;
    if (std::cmp_less(count, buffer.iov_len)) break;
  }
  return total;
}

}  // namespace

// What the process inherited is taken on when it is first used, as a pipe. Only standard output
// and standard error can be written, since any other could be a real file.
SimulatedDisk::Description* SimulatedDisk::description(int descriptor) {
  if (const auto found = descriptions_.find(descriptor); found != descriptions_.end())
    return &found->second;
  if (descriptor < 0 || closed_.contains(descriptor) ||
      (descriptor > STDERR_FILENO && ::fcntl(descriptor, F_GETFD) != 0))
    return nullptr;
  const std::shared_ptr<Inode> inode = tree_.make(S_IFIFO | S_IRUSR | S_IWUSR, now_);
  inode->status.links = 1;
  inode->stream = descriptor;
  return &(descriptions_[descriptor] = {inode, is_output(descriptor) ? O_WRONLY : O_RDONLY});
}

void SimulatedDisk::modify(Inode& file) {
  touch(file);
  announce_within(file, IN_MODIFY);
}

int SimulatedDisk::check_opening(Inode& inode, int flags) {
  const FileStatus& status = inode.status;
  const bool changes = writes(flags) || (flags & O_TRUNC) != 0;
  if (status.is_directory() && (changes || (flags & O_CREAT) != 0)) return -EISDIR;
  if (!status.is_directory() && (flags & O_DIRECTORY) != 0) return -ENOTDIR;
  if (status.is_link()) return -ELOOP;
  if (!tree_.permits(inode, (reads(flags) ? R_OK : 0) | (changes ? W_OK : 0))) return -EACCES;
  if (status.is_directory() || inode.stream >= 0 || device_of(status) != Device::other) return 0;
  // A real device, named pipe or socket leads to something that would notice.
  if (!status.is_file()) return S_ISSOCK(status.mode) ? -ENXIO : -ENOTSUP;
  if ((flags & O_TRUNC) != 0) {
    inode.contents.resize(0);
    modify(inode);
  }
  return std::exchange(inode.size_is_false, false) && (flags & O_TRUNC) == 0
             ? inode.contents.measure()
             : 0;
}

int SimulatedDisk::find_or_create(Path path, int flags, std::uint32_t mode, Inode*& inode) {
  const bool creates = (flags & O_CREAT) != 0;
  const bool exclusive = creates && (flags & O_EXCL) != 0;
  const bool follows = (flags & O_NOFOLLOW) == 0;
  if (creates && (flags & O_DIRECTORY) != 0) return -EINVAL;
  Found found = creates
                    ? tree_.find(path, follows && !exclusive ? Follow::unless_slash : Follow::no)
                    : tree_.find_existing(path, follows ? Follow::always : Follow::if_slash);
  if (found.error != 0) return found.error;
  if (creates && found.slash && !found.is_dots()) return -EISDIR;
  if (found.inode && exclusive) return -EEXIST;
  const int error =
      found.inode ? check_opening(*found.inode, flags) : create(found, S_IFREG | (mode & ALLPERMS));
  inode = found.inode;
  return error;
}

int SimulatedDisk::open(Path path, int flags, std::uint32_t mode) {
  // As in Node, whose own are below the first, a standard stream's number is not given out again.
  const auto reused = closed_.lower_bound(first_descriptor);
  while (descriptions_.contains(next_descriptor_)) ++next_descriptor_;
  const int descriptor = reused == closed_.end() ? next_descriptor_ : *reused;
  if (descriptor >= most_descriptors_) return -EMFILE;
  Inode* inode = nullptr;
  if (const int error = find_or_create(path, flags, mode, inode)) return error;
  closed_.erase(descriptor);
  descriptions_[descriptor] = {inode->shared_from_this(), flags};
  return descriptor;
}

int SimulatedDisk::close(int descriptor) {
  if (!description(descriptor)) return -EBADF;
  descriptions_.erase(descriptor);
  closed_.insert(descriptor);
  return 0;
}

std::int64_t SimulatedDisk::read_input(std::span<char> bytes) {
  if (unread_.empty() && input_) unread_ = input_->chunk(next_chunk_++);
  const std::size_t count = unread_.copy(bytes.data(), bytes.size());
  unread_.remove_prefix(count);
  return static_cast<std::int64_t>(count);
}

std::int64_t SimulatedDisk::read_from(Inode& inode, std::span<char> bytes, std::int64_t position) {
  if (inode.status.is_directory()) return -EISDIR;
  if (inode.status.is_file()) return inode.contents.read(bytes, position);
  if (is_output(inode.stream)) return -EBADF;
  if (inode.stream == STDIN_FILENO) return read_input(bytes);
  if (inode.stream >= 0) return or_errno(::read(inode.stream, bytes.data(), bytes.size()));
  const Device device = device_of(inode.status);
  if (device == Device::null) return 0;
  if (device == Device::random) {
    std::ranges::generate(bytes, [this] { return static_cast<char>(random_()); });
  } else {
    std::ranges::fill(bytes, '\0');
  }
  return std::ssize(bytes);
}

std::int64_t SimulatedDisk::read(int descriptor, Buffers buffers, std::int64_t position) {
  Description* file = description(descriptor);
  if (file && position >= 0 && file->inode->stream >= 0) return -ESPIPE;
  if (!file || !reads(file->flags)) return -EBADF;
  const std::int64_t start = position < 0 ? file->position : position;
  const std::int64_t count = transfer(buffers, [&](std::span<char> bytes, std::int64_t done) {
    return read_from(*file->inode, bytes, start + done);
  });
  if (position < 0 && count > 0) file->position += count;
  return count;
}

std::int64_t SimulatedDisk::write_to(Inode& inode, std::span<const char> bytes,
                                     std::int64_t position) {
  if (inode.status.is_file()) {
    return position > largest_size - std::ssize(bytes) ? -EFBIG
                                                       : inode.contents.write(bytes, position);
  }
  if (device_of(inode.status) == Device::full) return -ENOSPC;
  if (inode.stream >= 0 && !is_output(inode.stream)) return -EBADF;
  if (inode.stream >= 0 && printer_) (*printer_)(inode.stream, std::string_view(bytes));
  return std::ssize(bytes);
}

std::int64_t SimulatedDisk::write(int descriptor, Buffers buffers, std::int64_t position) {
  Description* file = description(descriptor);
  if (file && position >= 0 && file->inode->stream >= 0) return -ESPIPE;
  if (!file || !writes(file->flags)) return -EBADF;
  Inode& inode = *file->inode;
  std::int64_t start = position < 0 ? file->position : position;
  // Linux appends even when it is given a position.
  if ((file->flags & O_APPEND) != 0) start = inode.contents.size();
  const std::int64_t count = transfer(buffers, [&](std::span<char> bytes, std::int64_t done) {
    return write_to(inode, bytes, start + done);
  });
  if (count <= 0) return count;
  if (position < 0) file->position = start + count;
  if (inode.status.is_file()) modify(inode);
  return count;
}

int SimulatedDisk::truncate(int descriptor, std::int64_t size) {
  if (size < 0) return -EINVAL;
  const Description* file = description(descriptor);
  if (!file) return -EBADF;
  if (!writes(file->flags) || !file->inode->status.is_file()) return -EINVAL;
  if (size > largest_size) return -EFBIG;
  file->inode->contents.resize(size);
  modify(*file->inode);
  return 0;
}

int SimulatedDisk::flush(int descriptor, bool /*data_only*/) {
  const Description* file = description(descriptor);
  if (!file) return -EBADF;
  return file->inode->status.is_file() || file->inode->status.is_directory() ? 0 : -EINVAL;
}

int SimulatedDisk::list(int descriptor, std::vector<DirectoryEntry>& entries) {
  const Description* file = description(descriptor);
  if (!file) return -EBADF;
  Inode& directory = *file->inode;
  if (!directory.status.is_directory()) return -ENOTDIR;
  if (directory.status.links == 0) return -ENOENT;
  if (const int error = tree_.complete(directory)) return error;
  for (const auto& [name, inode] : directory.entries)
    entries.push_back({name, inode->status.mode & S_IFMT});
  if (tree_.lists_descriptors(directory)) {
    for (const auto& open : descriptions_) entries.push_back({std::to_string(open.first), S_IFLNK});
  }
  return 0;
}

}  // namespace glassloop
