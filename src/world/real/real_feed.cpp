#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <thread>

#include "world/real/real_disk.hpp"

namespace glassloop {

namespace {

// Its thread only says that there is something. The reading is left to the loop, so that the kernel
// merges repeated changes as it does for Node.
class RealFeed final : public ChangeFeed {
 public:
  RealFeed(const RealDisk& disk, std::function<void()> ready)
      : disk_(&disk), ready_(std::move(ready)) {}

  ~RealFeed() override {
    if (thread_.joinable()) {
      closing_ = true;
      ::eventfd_write(nudge_, 1);
      thread_.join();
    }
    for (const int descriptor : {changes_, nudge_}) {
      if (descriptor >= 0) ::close(descriptor);
    }
  }

  int add(const std::string& path) override {
    if (changes_ < 0) changes_ = or_errno(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    if (nudge_ < 0) nudge_ = or_errno(::eventfd(0, EFD_CLOEXEC));
    if (changes_ < 0 || nudge_ < 0) return std::min(changes_, nudge_);
    if (!thread_.joinable()) thread_ = std::thread([this] { listen(); });
    constexpr std::uint32_t wanted =
        IN_ATTRIB | IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
    return or_errno(::inotify_add_watch(changes_, disk_->reachable(path).c_str(), wanted));
  }

  void remove(int watch) override { ::inotify_rm_watch(changes_, watch); }

  std::vector<Change> take() override {
    std::vector<Change> changes;
    alignas(inotify_event) std::array<char, 4096> records;
    for (ssize_t size = 0; (size = ::read(changes_, records.data(), records.size())) > 0;) {
      for (const char* at = records.data(); at < records.data() + size;) {
        const auto* record = reinterpret_cast<const inotify_event*>(at);
        at += sizeof(inotify_event);
        changes.push_back({record->wd, record->mask, record->len > 0 ? at : ""});
        at += record->len;
      }
    }
    if (told_.exchange(false)) ::eventfd_write(nudge_, 1);
    return changes;
  }

 private:
  void listen() {
    while (!closing_) {
      std::array<pollfd, 2> waits{{{nudge_, POLLIN, 0}, {told_ ? -1 : changes_, POLLIN, 0}}};
      ::poll(waits.data(), waits.size(), -1);
      if (eventfd_t count = 0; waits[0].revents != 0) ::eventfd_read(nudge_, &count);
      if (waits[1].revents != 0 && !told_.exchange(true)) ready_();
    }
  }

  const RealDisk* disk_;
  std::function<void()> ready_;
  int changes_ = -1;
  int nudge_ = -1;
  std::atomic<bool> told_ = false;
  std::atomic<bool> closing_ = false;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<ChangeFeed> RealDisk::open_feed(std::function<void()> ready) {
  return std::make_unique<RealFeed>(*this, std::move(ready));
}

}  // namespace glassloop
