#pragma once

#include <memory>

#include "world/work.hpp"

namespace glassloop {

class NodeLoop;

/// The threads that a run's agents share. Each is started when there is first work for it.
class ThreadPool {
 public:
  explicit ThreadPool(std::shared_ptr<Disk> disk);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  /// Finishes the work that it has, as Node does at process.exit(). It leaves behind a thread that
  /// is stuck, as in a read of a terminal.
  ~ThreadPool();

  [[nodiscard]] std::unique_ptr<WorkQueue> open_queue(NodeLoop& loop);

 private:
  class Queue;
  class Shared;

  std::shared_ptr<Shared> shared_;
};

}  // namespace glassloop
