#pragma once

#include <sys/inotify.h>

#include <chrono>
#include <map>
#include <random>
#include <set>

#include "world/disk.hpp"
#include "world/simulated/disk/file_tree.hpp"
#include "world/simulated/recorded_input.hpp"
#include "world/work.hpp"

namespace glassloop {

/// A copy-on-write layer in memory over the real disk, which it reads and never changes.
class SimulatedDisk final : public Disk {
 public:
  SimulatedDisk();

  /// Dates the changes that follow, and says where output goes.
  void act_at(std::chrono::sys_time<std::chrono::nanoseconds> time, const Printer* printer);

  /// Counts up with every change to a file or a name.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// What descriptor 0 reads.
  void set_input(std::shared_ptr<RecordedInput> input) { input_ = std::move(input); }

  /// Puts a file at an absolute path before a run, with its folders, whoever may write there.
  void supply(Path path, std::string text);

  // simulated_disk.cpp
  void begin(Path directory, std::uint64_t seed) override;
  int change_directory(Path path) override;
  int umask(int mask) override;
  std::uint64_t random() override { return random_(); }
  int status(FileRef file, FileStatus& status) override;
  int volume_status(Path path, VolumeStatus& status) override;
  int access(Path path, int mode) override;
  int set_mode(FileRef file, std::uint32_t mode) override;
  int set_owner(FileRef file, std::uint32_t user, std::uint32_t group) override;
  int set_times(FileRef file, const std::array<timespec, 2>& times) override;
  int read_link(Path path, std::string& target) override;
  int real_path(Path path, std::string& real) override;

  // descriptors.cpp
  int open(Path path, int flags, std::uint32_t mode) override;
  int close(int descriptor) override;
  std::int64_t read(int descriptor, Buffers buffers, std::int64_t position) override;
  std::int64_t write(int descriptor, Buffers buffers, std::int64_t position) override;
  int truncate(int descriptor, std::int64_t size) override;
  int flush(int descriptor, bool data_only) override;
  int list(int descriptor, std::vector<DirectoryEntry>& entries) override;

  // names.cpp
  int make_directory(Path path, std::uint32_t mode) override;
  int remove_directory(Path path) override;
  int unlink(Path path) override;
  int rename(Path from, Path to) override;
  int link(Path existing, Path path) override;
  int symlink(Path target, Path path) override;
  /// The name of a local socket.
  int make_socket(Path path);

  // feeds.cpp
  std::unique_ptr<ChangeFeed> open_feed(std::function<void()> ready) override;

 private:
  class Feed;

  using Found = FileTree::Found;
  using Follow = FileTree::Follow;

  struct Description {
    std::shared_ptr<Inode> inode;
    int flags;
    std::int64_t position = 0;
  };

  /// About the first that a Node process has free.
  static constexpr int first_descriptor = 20;

  Found locate(FileRef file);
  [[nodiscard]] bool owns(const Inode& inode) const;
  /// These two note a change to what a file holds, and to what is known about it.
  void touch(Inode& inode);
  void alter(Inode& inode);

  Description* description(int descriptor);
  void modify(Inode& file);
  int check_opening(Inode& inode, int flags);
  int find_or_create(Path path, int flags, std::uint32_t mode, Inode*& inode);
  std::int64_t read_from(Inode& inode, std::span<char> bytes, std::int64_t position);
  std::int64_t read_input(std::span<char> bytes);
  std::int64_t write_to(Inode& inode, std::span<const char> bytes, std::int64_t position);

  [[nodiscard]] int check_adding(const Found& place) const;
  [[nodiscard]] int check_removing(const Found& place) const;
  int check_empty(Inode& directory);
  int check_moving(const Found& from, const Found& to);
  int create(Found& place, std::uint32_t mode, std::string_view target = {});
  void add_name(const Found& place, Inode& inode);
  std::shared_ptr<Inode> remove_name(const Found& place);

  /// Tells those who watch `inode`: of one of its entries, or with no name of itself.
  void announce(const Inode& inode, std::uint32_t mask, std::string_view name = {});
  /// The same for a change within a file, which its directory's watchers hear of too.
  void announce_within(const Inode& inode, std::uint32_t mask);
  void announce_unlinked(const Inode& inode);

  Medium medium_;
  FileTree tree_;
  std::map<int, Description> descriptions_;
  std::set<int> closed_;  // all the numbers that have been used, and are free again
  int next_descriptor_ = first_descriptor;
  int most_descriptors_;
  std::uint32_t umask_;
  std::mt19937_64 random_;
  std::shared_ptr<RecordedInput> input_;
  std::size_t next_chunk_ = 0;
  std::string_view unread_;
  std::vector<Feed*> feeds_;
  std::uint64_t revision_ = 0;
  timespec now_{};
  const Printer* printer_ = nullptr;
};

}  // namespace glassloop
