// Making, moving and removing names on the simulated disk. Errors are tried in Linux's order.
#include <unistd.h>

#include <climits>

#include "world/simulated/disk/simulated_disk.hpp"

namespace glassloop {

namespace {

// What a new file costs beside its bytes.
std::size_t cost_of(std::string_view name, std::string_view target) {
  return sizeof(Inode) + (2 * name.size()) + target.size();
}

bool is_within(const Inode* directory, const Inode* ancestor) {
  for (const Inode* below = nullptr; directory && directory != below;
       below = std::exchange(directory, directory->parent.lock().get())) {
    if (directory == ancestor) return true;
  }
  return false;
}

}  // namespace

int SimulatedDisk::check_adding(const Found& place) const {
  if (place.directory->status.links == 0 || tree_.lists_descriptors(*place.directory))
    return -ENOENT;
  return tree_.permits(*place.directory, W_OK | X_OK) ? 0 : -EACCES;
}

int SimulatedDisk::check_removing(const Found& place) const {
  const Inode& directory = *place.directory;
  if (!tree_.permits(directory, W_OK | X_OK)) return -EACCES;
  const bool sticky = (directory.status.mode & S_ISVTX) != 0;
  const bool guarded = sticky && !owns(directory) && !owns(*place.inode);
  return guarded || tree_.lists_descriptors(directory) ? -EPERM : 0;
}

int SimulatedDisk::check_empty(Inode& directory) {
  if (const int error = tree_.complete(directory)) return error;
  return directory.entries.empty() ? 0 : -ENOTEMPTY;
}

void SimulatedDisk::add_name(const Found& place, Inode& inode) {
  Inode& directory = *place.directory;
  directory.entries.insert_or_assign(place.name, inode.shared_from_this());
  touch(directory);
  inode.status.changed = now_;
  ++(inode.status.is_directory() ? directory : inode).status.links;
  inode.parent = directory.weak_from_this();
  inode.name = place.name;
}

std::shared_ptr<Inode> SimulatedDisk::remove_name(const Found& place) {
  std::shared_ptr<Inode> inode = place.inode->shared_from_this();
  Inode& directory = *place.directory;
  FileStatus& status = place.inode->status;
  touch(directory);
  status.changed = now_;
  // Some file systems give every directory one link.
  std::uint32_t& links = status.is_directory() ? directory.status.links : status.links;
  if (links > (status.is_directory() ? 1U : 0U)) --links;
  if (directory.has_all_entries) {
    directory.entries.erase(place.name);
  } else {
    directory.entries[place.name] = nullptr;
  }
  return inode;
}

int SimulatedDisk::create(Found& place, std::uint32_t mode, std::string_view target) {
  if (const int error = check_adding(place)) return error;
  const std::shared_ptr<Inode> inode = tree_.make(S_ISLNK(mode) ? mode : mode & ~umask_, now_);
  if (!inode->contents.reserve(cost_of(place.name, target))) return -ENOSPC;
  FileStatus& status = inode->status;
  const FileStatus& parent = place.directory->status;
  status.device = parent.device;
  if ((parent.mode & S_ISGID) != 0) {
    status.group = parent.group;
    if (status.is_directory()) status.mode |= S_ISGID;
  }
  if (status.is_directory()) status.links = 2;
  if (status.is_link()) status.size = std::ssize(inode->path.assign(target));
  add_name(place, *inode);
  place.inode = inode.get();
  announce(*place.directory, IN_CREATE, place.name);
  return 0;
}

int SimulatedDisk::make_directory(Path path, std::uint32_t mode) {
  Found place = tree_.find(path, Follow::no);
  if (place.error != 0) return place.error;
  return place.inode ? -EEXIST : create(place, S_IFDIR | (mode & (ACCESSPERMS | S_ISVTX)));
}

int SimulatedDisk::make_socket(Path path) {
  Found place = tree_.find(path, Follow::no);
  if (place.error != 0) return place.error;
  return place.inode ? -EEXIST : create(place, S_IFSOCK | ACCESSPERMS);
}

int SimulatedDisk::symlink(Path target, Path path) {
  if (target.empty()) return -ENOENT;
  if (target.size() >= PATH_MAX) return -ENAMETOOLONG;
  Found place = tree_.find(path, Follow::no);
  if (place.error != 0) return place.error;
  if (place.inode) return -EEXIST;
  return place.slash ? -ENOENT : create(place, S_IFLNK | ACCESSPERMS, target);
}

int SimulatedDisk::link(Path existing, Path path) {
  const Found original = locate(FileRef::link_at(existing));
  if (original.error != 0) return original.error;
  const Found place = tree_.find(path, Follow::no);
  if (place.error != 0) return place.error;
  if (place.inode) return -EEXIST;
  if (place.slash) return -ENOENT;
  Inode& inode = *original.inode;
  if (inode.status.device != place.directory->status.device) return -EXDEV;
  if (const int error = check_adding(place)) return error;
  if (inode.status.is_directory()) return -EPERM;
  if (!inode.contents.reserve(cost_of(place.name, {}))) return -ENOSPC;
  add_name(place, inode);
  announce(inode, IN_ATTRIB);
  announce(*place.directory, IN_CREATE, place.name);
  return 0;
}

int SimulatedDisk::unlink(Path path) {
  const Found place = tree_.find(path, Follow::no);
  if (place.error != 0) return place.error;
  if (!place.inode) return -ENOENT;
  const bool directory = place.inode->status.is_directory();
  if (place.slash || place.is_dots()) return directory ? -EISDIR : -ENOTDIR;
  if (const int error = check_removing(place)) return error;
  if (directory) return -EISDIR;
  announce_unlinked(*remove_name(place));
  announce(*place.directory, IN_DELETE, place.name);
  return 0;
}

int SimulatedDisk::remove_directory(Path path) {
  const Found place = tree_.find(path, Follow::no);
  if (place.error != 0) return place.error;
  if (place.name.empty()) return -EBUSY;
  if (place.is_dots()) return place.name == "." ? -EINVAL : -ENOTEMPTY;
  if (!place.inode) return -ENOENT;
  if (const int error = check_removing(place)) return error;
  FileStatus& status = place.inode->status;
  if (!status.is_directory()) return -ENOTDIR;
  if (status.device != place.directory->status.device) return -EBUSY;
  if (const int error = check_empty(*place.inode)) return error;
  status.links = 0;
  announce_unlinked(*remove_name(place));
  announce(*place.directory, IN_DELETE, place.name);
  return 0;
}

int SimulatedDisk::check_moving(const Found& from, const Found& to) {
  const bool directory = from.inode->status.is_directory();
  if (const int error = check_removing(from)) return error;
  if (const int error = to.inode ? check_removing(to) : check_adding(to)) return error;
  if (to.inode && directory != to.inode->status.is_directory())
    return directory ? -ENOTDIR : -EISDIR;
  if (!directory) return 0;
  if (from.directory != to.directory && !tree_.permits(*from.inode, W_OK)) return -EACCES;
  if (from.inode->status.device != from.directory->status.device) return -EBUSY;
  return to.inode ? check_empty(*to.inode) : 0;
}

int SimulatedDisk::rename(Path from, Path to) {
  const Found source = tree_.find(from, Follow::no);
  if (source.error != 0) return source.error;
  const Found place = tree_.find(to, Follow::no);
  if (place.error != 0) return place.error;
  if (source.directory->status.device != place.directory->status.device) return -EXDEV;
  if (source.is_dots() || place.is_dots()) return -EBUSY;
  if (!source.inode) return -ENOENT;
  const bool directory = source.inode->status.is_directory();
  if (is_within(place.directory, source.inode)) return -EINVAL;
  if (place.inode && is_within(source.directory, place.inode)) return -ENOTEMPTY;
  if (!directory && (source.slash || place.slash)) return -ENOTDIR;
  if (source.inode == place.inode) return 0;
  if (const int error = check_moving(source, place)) return error;

  announce(*source.directory, IN_MOVED_FROM, source.name);
  announce(*place.directory, IN_MOVED_TO, place.name);
  if (place.inode && directory) place.inode->status.links = 0;
  if (place.inode) announce_unlinked(*remove_name(place));
  add_name(place, *remove_name(source));
  announce(*source.inode, IN_MOVE_SELF);
  return 0;
}

}  // namespace glassloop
