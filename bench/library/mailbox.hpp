#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace bench {

/// libuv and libev can only wake a loop from another thread. Their manuals leave the queue to the
/// caller, and this is the usual one.
class Mailbox {
 public:
  void put(std::move_only_function<void()> callback) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(callback));
  }

  void deliver() {
    {
      const std::scoped_lock lock(mutex_);
      taken_.swap(waiting_);
    }
    for (auto& callback : taken_) callback();
    taken_.clear();
  }

 private:
  std::mutex mutex_;
  std::vector<std::move_only_function<void()>> waiting_;
  std::vector<std::move_only_function<void()>> taken_;
};

}  // namespace bench
