#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "world/disk.hpp"
#include "world/simulated/disk/contents.hpp"

namespace glassloop {

/// A file of any kind. It lasts for as long as it has a name or is open.
struct Inode : std::enable_shared_from_this<Inode> {
  using Entries = std::map<std::string, std::shared_ptr<Inode>, std::less<>>;

  explicit Inode(Medium& medium) : contents(medium) {}

  FileStatus status;
  Contents contents;
  /// A link's target, or the real directory that a directory lies over.
  std::string path;
  /// For a standard stream, or one that the process inherited: its real descriptor.
  int stream = -1;
  /// The kernel's own files have no blocks, and a size that means nothing.
  bool size_is_false = false;

  // A directory's. A real name is looked up on first use, and one that is removed holds null.
  Entries entries;
  bool has_all_entries = false;

  // Where it was last given a name.
  std::weak_ptr<Inode> parent;
  std::string name;
};

/// The names of a simulated disk, over those of the real one. It follows paths as Linux does.
/// https://man7.org/linux/man-pages/man7/path_resolution.7.html
class FileTree {
 public:
  enum class Follow : std::uint8_t {
    no,            ///< The last name is wanted for itself, to make or remove it.
    if_slash,      ///< As lstat does.
    unless_slash,  ///< As open does when it may create.
    always,
    as_realpath,  ///< Always, and "." and ".." need no permission.
  };

  struct Found {
    int error = 0;  ///< On the way to the last name. That name's absence is none.
    Inode* directory = nullptr;
    std::string name;  ///< Empty for the root.
    Inode* inode = nullptr;
    bool slash = false;  ///< The path ends in one.

    [[nodiscard]] bool is_dots() const { return name.empty() || name == "." || name == ".."; }
  };

  /// `descriptor` gives what /dev/fd/N is.
  FileTree(Medium& medium, std::function<Inode*(int)> descriptor);
  FileTree(const FileTree&) = delete;
  FileTree& operator=(const FileTree&) = delete;
  ~FileTree();

  Found find(std::string_view path, Follow follow);
  /// The same, but it is an error if nothing is there.
  Found find_existing(std::string_view path, Follow follow);
  /// Reads the names that a directory has on the real disk.
  int complete(Inode& directory);
  /// Empty if the directory has been removed.
  [[nodiscard]] std::string path_of(const Inode& directory) const;
  void set_current(Inode& directory) { current_ = directory.shared_from_this(); }

  /// A new file of the running user's, with no name yet.
  std::shared_ptr<Inode> make(std::uint32_t mode, timespec now);

  [[nodiscard]] std::uint32_t user() const { return user_; }
  [[nodiscard]] bool in_group(std::uint32_t group) const;
  /// `wanted` is made of R_OK, W_OK and X_OK.
  [[nodiscard]] bool permits(const Inode& inode, int wanted) const;
  void set_permits_all(bool all) { permits_all_ = all; }
  [[nodiscard]] bool lists_descriptors(const Inode& directory) const {
    return directory.path == descriptor_folder_;
  }

 private:
  Found walk(Inode* from, std::string_view path, Follow follow, int& links_left);
  int descend(Found& found, std::string_view name, Follow follow);
  int look_up(Inode& directory, std::string_view name, Inode*& found);
  int adopt(const std::string& path, std::shared_ptr<Inode>& inode);

  Medium* medium_;
  std::function<Inode*(int)> descriptor_;
  std::string descriptor_folder_;
  std::uint32_t user_;
  bool permits_all_ = false;
  std::vector<std::uint32_t> groups_;  // its own first
  std::shared_ptr<Inode> root_;
  std::shared_ptr<Inode> current_;

  // Devices and inodes are numbered as they are met, and so alike on every machine.
  std::uint64_t last_inode_ = 0;
  std::map<std::uint64_t, std::uint64_t> devices_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::shared_ptr<Inode>> hard_linked_;
};

}  // namespace glassloop
