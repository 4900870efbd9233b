// What the simulated disk tells those who watch it.
#include <unistd.h>

#include "world/simulated/disk/simulated_disk.hpp"

namespace glassloop {

class SimulatedDisk::Feed final : public ChangeFeed {
 public:
  Feed(SimulatedDisk& disk, std::function<void()> ready) : disk_(&disk), ready_(std::move(ready)) {
    disk.feeds_.push_back(this);
  }
  ~Feed() override { std::erase(disk_->feeds_, this); }

  int add(const std::string& path) override {
    const Found found = disk_->locate(FileRef::at(path));
    if (found.error != 0) return found.error;
    if (!disk_->tree_.permits(*found.inode, R_OK)) return -EACCES;
    const auto [watch, added] = watches_.try_emplace(found.inode->status.inode, last_watch_ + 1);
    if (added) inodes_.emplace(++last_watch_, watch->first);
    return watch->second;
  }

  void remove(int watch) override {
    if (const auto inode = inodes_.extract(watch)) watches_.erase(inode.mapped());
  }

  std::vector<Change> take() override { return std::exchange(changes_, {}); }

  void hear(const Inode& inode, std::uint32_t mask, std::string_view name) {
    constexpr std::size_t most_changes = 16'384;  // as Linux keeps
    const auto watch = watches_.find(inode.status.inode);
    if (watch == watches_.end()) return;
    Change change{watch->second, mask, std::string(name)};
    if (mask == IN_IGNORED) remove(change.watch);
    if (changes_.empty()) ready_();
    if (changes_.empty() || (changes_.size() < most_changes && changes_.back() != change))
      changes_.push_back(std::move(change));
  }

 private:
  SimulatedDisk* disk_;
  std::function<void()> ready_;
  std::map<std::uint64_t, int> watches_;
  std::map<int, std::uint64_t> inodes_;
  int last_watch_ = 0;
  std::vector<Change> changes_;
};

std::unique_ptr<ChangeFeed> SimulatedDisk::open_feed(std::function<void()> ready) {
  return std::make_unique<Feed>(*this, std::move(ready));
}

void SimulatedDisk::announce(const Inode& inode, std::uint32_t mask, std::string_view name) {
  for (Feed* feed : feeds_) feed->hear(inode, mask, name);
}

void SimulatedDisk::announce_within(const Inode& inode, std::uint32_t mask) {
  if (feeds_.empty()) return;
  if (inode.status.is_directory()) mask |= IN_ISDIR;
  if (const auto directory = inode.parent.lock(); directory && directory.get() != &inode)
    announce(*directory, mask, inode.name);
  announce(inode, mask);
}

void SimulatedDisk::announce_unlinked(const Inode& inode) {
  if (!inode.status.is_directory()) announce(inode, IN_ATTRIB);
  if (inode.status.links > 0) return;
  announce(inode, IN_DELETE_SELF);
  announce(inode, IN_IGNORED);
}

}  // namespace glassloop
