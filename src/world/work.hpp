#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "glassloop/job.hpp"

namespace glassloop {

class Disk;

/// What a pool thread does. It owns all that it touches, since it can outlive whoever asked for it.
class Work {
 public:
  Work() = default;
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  virtual ~Work() = default;

  /// Does as much as is atomic. Gives the name of the next step, such as "write", or nothing after
  /// the last. Other threads can act between two steps.
  virtual std::string_view step(Disk& disk) = 0;
  /// Whether it can change what another operation finds.
  [[nodiscard]] virtual bool changes() const = 0;
  /// Whether data would be lost if the process did not wait for it.
  [[nodiscard]] virtual bool writes() const { return false; }

  /// "the stat of a.txt on line 12". It is set only when WorkQueue::wants_words().
  std::string words;
};

/// Takes what is written to descriptor 1 or 2 of a simulated disk.
using Printer = std::function<void(int descriptor, std::string_view text)>;

/// One agent's way to the thread pool. Only that agent's thread may call it.
class WorkQueue {
 public:
  WorkQueue() = default;
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  virtual ~WorkQueue() = default;

  /// Work starts first in, first out, on four threads. `request` is finished when it is done.
  virtual void submit(std::shared_ptr<Work> work, JobHandle request) = 0;
  /// Does it on the calling thread.
  virtual void run(Work& work) = 0;
  [[nodiscard]] virtual bool wants_words() const { return false; }
};

inline constexpr std::size_t pool_threads = 4;

}  // namespace glassloop
