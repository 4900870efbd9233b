#include "world/simulated/disk/file_tree.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <format>
#include <ranges>

namespace glassloop {

namespace {

constexpr int most_links = 40;
constexpr std::int64_t block_size = 4096;

bool follows_last(FileTree::Follow follow, bool slash) {
  using enum FileTree::Follow;
  return follow != no && follow != (slash ? unless_slash : if_slash);
}

}  // namespace

FileTree::FileTree(Medium& medium, std::function<Inode*(int)> descriptor)
    : medium_(&medium),
      descriptor_(std::move(descriptor)),
      descriptor_folder_(std::format("/proc/{}/fd", ::getpid())),
      user_(::geteuid()),
      groups_(static_cast<std::size_t>(::getgroups(0, nullptr)) + 1, ::getegid()) {
  std::ignore = ::getgroups(static_cast<int>(groups_.size()) - 1, groups_.data() + 1);
  adopt("/", root_);
  root_->parent = current_ = root_;
}

// One by one, since a tree can be deeper than the stack.
FileTree::~FileTree() {
  std::vector<std::shared_ptr<Inode>> left{root_};
  while (!left.empty()) {
    const std::shared_ptr<Inode> inode = std::move(left.back());
    left.pop_back();
    for (auto& child : inode->entries | std::views::values) {
      if (child) left.push_back(std::move(child));
    }
  }
}

bool FileTree::in_group(std::uint32_t group) const { return std::ranges::contains(groups_, group); }

bool FileTree::permits(const Inode& inode, int wanted) const {
  const FileStatus& status = inode.status;
  if (permits_all_) return true;
  if (user_ == 0) return (wanted & X_OK) == 0 || status.is_directory() || (status.mode & 0111) != 0;
  const unsigned others = in_group(status.group) ? 3 : 0;
  const auto granted = static_cast<int>(status.mode >> (status.user == user_ ? 6 : others));
  return (granted & wanted) == wanted;
}

std::shared_ptr<Inode> FileTree::make(std::uint32_t mode, timespec now) {
  auto inode = std::make_shared<Inode>(*medium_);
  inode->has_all_entries = true;
  inode->status = {.inode = ++last_inode_,
                   .mode = mode,
                   .user = user_,
                   .group = groups_.front(),
                   .size = S_ISDIR(mode) ? block_size : 0,
                   .block_size = block_size,
                   .accessed = now,
                   .modified = now,
                   .changed = now,
                   .born = now};
  return inode;
}

int FileTree::adopt(const std::string& path, std::shared_ptr<Inode>& inode) {
  FileStatus status;
  if (const int error = real_status(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, status))
    return error;
  const std::pair identity{status.device, status.inode};
  if (const auto known = hard_linked_.find(identity); known != hard_linked_.end()) {
    inode = known->second;
    return 0;
  }
  inode = std::make_shared<Inode>(*medium_);
  if (status.links > 1 && !status.is_directory()) hard_linked_.emplace(identity, inode);
  status.device = devices_.try_emplace(status.device, devices_.size() + 1).first->second;
  status.inode = ++last_inode_;
  status.accessed = status.modified;  // which any other reader could have moved
  inode->status = status;
  if (status.is_file()) inode->contents.lay_over(path, status.size);
  inode->size_is_false = status.blocks == 0 && status.size <= block_size;
  if (status.is_directory()) inode->path = path;
  if (status.is_link()) {
    std::array<char, PATH_MAX> target;
    const ssize_t size = ::readlink(path.c_str(), target.data(), target.size());
    inode->path.assign(target.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  }
  return 0;
}

int FileTree::look_up(Inode& directory, std::string_view name, Inode*& found) {
  found = nullptr;
  if (name.size() > NAME_MAX) return -ENAMETOOLONG;
  if (name == "." || name == "..") {
    found = name == "." ? &directory : directory.parent.lock().get();
  } else if (const auto entry = directory.entries.find(name); entry != directory.entries.end()) {
    found = entry->second.get();
  } else if (lists_descriptors(directory)) {
    int number = -1;
    const char* end = std::to_address(name.end());
    if (std::from_chars(std::to_address(name.begin()), end, number).ptr == end)
      found = descriptor_(number);
  } else if (!directory.has_all_entries) {
    std::shared_ptr<Inode> inode;
    const std::string path =
        std::format("{}/{}", directory.path == "/" ? "" : directory.path, name);
    if (const int error = adopt(path, inode)) return error == -ENOENT ? 0 : error;
    inode->parent = directory.weak_from_this();
    inode->name = name;
    found = directory.entries.emplace(name, std::move(inode)).first->second.get();
  }
  return 0;
}

int FileTree::complete(Inode& directory) {
  if (directory.has_all_entries || lists_descriptors(directory)) return 0;
  const int descriptor = medium_->open(directory.path);
  if (descriptor < 0) return descriptor;
  ::lseek(descriptor, 0, SEEK_SET);
  std::vector<DirectoryEntry> entries;
  if (const int error = real_listing(descriptor, entries)) return error;
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  Inode* found = nullptr;
  for (const DirectoryEntry& entry : entries) {
    if (const int error = look_up(directory, entry.name, found)) return error;
  }
  std::erase_if(directory.entries, [](const auto& entry) { return !entry.second; });
  directory.has_all_entries = true;
  return 0;
}

// From the directory that has been found to one of its names.
int FileTree::descend(Found& found, std::string_view name, Follow follow) {
  if (!found.inode) return -ENOENT;
  if (!found.inode->status.is_directory()) return -ENOTDIR;
  found = {.directory = found.inode, .name = std::string(name)};
  const bool free = follow == Follow::as_realpath && found.is_dots();
  if (!free && !permits(*found.directory, X_OK)) return -EACCES;
  return look_up(*found.directory, name, found.inode);
}

FileTree::Found FileTree::walk(Inode* from, std::string_view path, Follow follow, int& links_left) {
  if (path.empty()) return {.error = -ENOENT};
  Found found{.directory = root_.get(), .inode = path.starts_with('/') ? root_.get() : from};
  for (std::size_t start = path.find_first_not_of('/'); start != std::string_view::npos;) {
    const std::size_t end = path.find('/', start);
    if (const int error = descend(found, path.substr(start, end - start), follow))
      return {.error = error};
    start = path.find_first_not_of('/', end);
    const bool last = start == std::string_view::npos;
    const bool slash = last && end != std::string_view::npos;
    if (found.inode && found.inode->status.is_link() && (!last || follows_last(follow, slash))) {
      if (--links_left < 0) return {.error = -ELOOP};
      const bool same_way =
          follow == Follow::as_realpath || (last && follow == Follow::unless_slash);
      found =
          walk(found.directory, found.inode->path, same_way ? follow : Follow::always, links_left);
      if (found.error != 0) return found;
    }
    found.slash |= slash;
  }
  return found;
}

FileTree::Found FileTree::find(std::string_view path, Follow follow) {
  if (path.size() >= PATH_MAX) return {.error = -ENAMETOOLONG};
  int links_left = most_links;
  return walk(current_.get(), path, follow, links_left);
}

FileTree::Found FileTree::find_existing(std::string_view path, Follow follow) {
  Found found = find(path, follow);
  if (found.error != 0) return found;
  if (!found.inode) return {.error = -ENOENT};
  if (found.slash && !found.inode->status.is_directory()) return {.error = -ENOTDIR};
  return found;
}

std::string FileTree::path_of(const Inode& directory) const {
  std::vector<std::string_view> names;
  for (const Inode* at = &directory; at != root_.get(); at = at->parent.lock().get()) {
    if (!at || at->status.links == 0) return {};
    names.emplace_back(at->name);
  }
  std::string path;
  for (const std::string_view name : names | std::views::reverse) path.append("/").append(name);
  return path.empty() ? "/" : path;
}

}  // namespace glassloop
