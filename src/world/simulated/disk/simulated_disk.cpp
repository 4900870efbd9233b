// The simulated disk's settings, and what it knows about a file.
#include "world/simulated/disk/simulated_disk.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace glassloop {

namespace {

constexpr std::int64_t block_size = 4096;
constexpr std::int64_t sector_size = 512;
constexpr std::uint32_t unchanged = ~std::uint32_t{0};

// Node raises its own limit as far as it may.
int descriptor_limit() {
  constexpr rlim_t most = 65'536;
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(std::min(limit.rlim_max, most));
}

mode_t process_umask() {
  const mode_t mask = ::umask(S_IWGRP | S_IWOTH);
  ::umask(mask);
  return mask;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): begin() seeds it
SimulatedDisk::SimulatedDisk()
    : tree_(medium_,
            [this](int descriptor) {
              const Description* found = description(descriptor);
              return found ? found->inode.get() : nullptr;
            }),
      most_descriptors_(descriptor_limit()),
      umask_(process_umask()) {}

void SimulatedDisk::act_at(std::chrono::sys_time<std::chrono::nanoseconds> time,
                           const Printer* printer) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  now_ = {seconds.time_since_epoch().count(), (time - seconds).count()};
  printer_ = printer;
}

void SimulatedDisk::begin(Path directory, std::uint64_t seed) {
  change_directory(directory);
  random_.seed(seed);
}

void SimulatedDisk::supply(Path path, std::string text) {
  tree_.set_permits_all(true);
  for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
    make_directory(path.substr(0, slash), ACCESSPERMS);
  write_fully(OpenFile(*this, path, O_WRONLY | O_CREAT | O_TRUNC).get(), text);
  tree_.set_permits_all(false);
}

int SimulatedDisk::change_directory(Path path) {
  const Found found = tree_.find_existing(path, Follow::always);
  if (found.error != 0) return found.error;
  if (!found.inode->status.is_directory()) return -ENOTDIR;
  if (!tree_.permits(*found.inode, X_OK)) return -EACCES;
  tree_.set_current(*found.inode);
  return 0;
}

int SimulatedDisk::umask(int mask) {
  return static_cast<int>(
      mask < 0 ? umask_ : std::exchange(umask_, static_cast<std::uint32_t>(mask) & ACCESSPERMS));
}

SimulatedDisk::Found SimulatedDisk::locate(FileRef file) {
  if (file.path)
    return tree_.find_existing(file.path, file.follow ? Follow::always : Follow::if_slash);
  const Description* found = description(file.descriptor);
  return found ? Found{.inode = found->inode.get()} : Found{.error = -EBADF};
}

bool SimulatedDisk::owns(const Inode& inode) const {
  return tree_.user() == 0 || tree_.user() == inode.status.user;
}

void SimulatedDisk::touch(Inode& inode) {
  ++revision_;
  inode.status.modified = inode.status.changed = now_;
}

void SimulatedDisk::alter(Inode& inode) {
  ++revision_;
  inode.status.changed = now_;
  announce_within(inode, IN_ATTRIB);
}

int SimulatedDisk::status(FileRef file, FileStatus& status) {
  const Found found = locate(file);
  if (found.error != 0) return found.error;
  status = found.inode->status;
  if (status.is_file()) status.size = found.inode->contents.size();
  const std::int64_t stored = status.is_directory() ? status.size : found.inode->contents.stored();
  status.blocks = (stored + block_size - 1) / block_size * (block_size / sector_size);
  return 0;
}

int SimulatedDisk::volume_status(Path path, VolumeStatus& status) {
  constexpr std::uint64_t block = block_size;
  constexpr std::uint64_t blocks = Medium::capacity / block;
  const std::uint64_t free = (Medium::capacity - medium_.used()) / block;
  status = {TMPFS_MAGIC, block, block, blocks, free, free, blocks, free};
  return locate(FileRef::at(path)).error;
}

int SimulatedDisk::access(Path path, int mode) {
  const Found found = locate(FileRef::at(path));
  if (found.error != 0) return found.error;
  return tree_.permits(*found.inode, mode) ? 0 : -EACCES;
}

int SimulatedDisk::set_mode(FileRef file, std::uint32_t mode) {
  const Found found = locate(file);
  if (found.error != 0) return found.error;
  if (!owns(*found.inode)) return -EPERM;
  FileStatus& status = found.inode->status;
  status.mode = (status.mode & S_IFMT) | (mode & ALLPERMS);
  alter(*found.inode);
  return 0;
}

int SimulatedDisk::set_owner(FileRef file, std::uint32_t user, std::uint32_t group) {
  const Found found = locate(file);
  if (found.error != 0) return found.error;
  FileStatus& status = found.inode->status;
  const bool own = owns(*found.inode);
  const bool may_set_user = user == unchanged || (own && user == status.user);
  const bool may_set_group =
      group == unchanged || (own && (group == status.group || tree_.in_group(group)));
  if (tree_.user() != 0 && !(may_set_user && may_set_group)) return -EPERM;
  if (user != unchanged) status.user = user;
  if (group != unchanged) status.group = group;
  if (!status.is_directory())
    status.mode &=
        ~static_cast<std::uint32_t>(S_ISUID | ((status.mode & S_IXGRP) != 0 ? S_ISGID : 0));
  alter(*found.inode);
  return 0;
}

int SimulatedDisk::set_times(FileRef file, const std::array<timespec, 2>& times) {
  const Found found = locate(file);
  if (found.error != 0) return found.error;
  if (!owns(*found.inode)) return -EPERM;
  FileStatus& status = found.inode->status;
  status.accessed = times[0];
  status.modified = times[1];
  alter(*found.inode);
  return 0;
}

int SimulatedDisk::read_link(Path path, std::string& target) {
  const Found found = locate(FileRef::link_at(path));
  if (found.error != 0) return found.error;
  if (!found.inode->status.is_link()) return -EINVAL;
  target = found.inode->path;
  return 0;
}

int SimulatedDisk::real_path(Path path, std::string& real) {
  const Found found = tree_.find_existing(path, Follow::as_realpath);
  if (found.error != 0) return found.error;
  const bool directory = found.inode->status.is_directory();
  real = tree_.path_of(directory ? *found.inode : *found.directory);
  if (real.empty()) return -ENOENT;
  if (tree_.lists_descriptors(*found.directory) && !directory) real = "/dev/fd";
  if (!directory) real.append(real == "/" ? "" : "/").append(found.name);
  return 0;
}

}  // namespace glassloop
