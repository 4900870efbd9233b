#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "glassloop/detail/indexed_heap.hpp"
#include "glassloop/detail/job_pool.hpp"

namespace glassloop {

/// Most urgent first. Scripts can ask for the middle three.
enum class Priority : std::uint8_t {
  input,
  overdue_frame,
  user_blocking,
  user_visible,
  background,
  idle,
};

/// Names a browser task queue. Tasks that change priority together form a group, with a queue of
/// its own; group 0 keeps the priority that it has.
struct Route {
  Source source;
  Priority priority = Priority::user_visible;
  std::uint32_t group = 0;
};

namespace detail {

/// A browser's task queues, and Chromium's choice between them: the most urgent queue, yield()
/// continuations ahead of other tasks, and among equals the one whose first task is oldest.
class TaskQueues {
 public:
  explicit TaskQueues(JobPool& jobs) : jobs_(&jobs) {}

  /// Ties a job to its queue from creation, so that a delayed task follows its group's priority.
  void join(Slot slot, const Route& route);
  void leave(Slot slot);
  [[nodiscard]] Source source(Slot slot) const { return members_[index_of(slot)].queue->source; }

  void push(Slot slot);
  void remove(Slot slot);
  [[nodiscard]] bool empty() const { return runnable_.empty(); }
  /// Removes and returns the task to run next.
  Slot take();

  /// Changes the priority of a group's queue. Its tasks keep their age.
  void set_priority(const Route& route);

 private:
  struct Queue {
    JobList tasks;
    std::uint64_t key = 0;
    Source source = Source::timer;
    Priority priority = Priority::user_visible;
    std::size_t members = 0;
    std::size_t heap_index = 0;
  };
  struct Member {
    Queue* queue = nullptr;
    std::uint64_t sequence = 0;
  };
  struct Order {
    Priority priority;
    bool ordinary;
    std::uint64_t sequence;
    auto operator<=>(const Order&) const = default;
  };

  [[nodiscard]] Order order(const Queue& queue) const;

  JobPool* jobs_;
  std::unordered_map<std::uint64_t, Queue> queues_;
  std::vector<Member> members_;  // by slot
  IndexedHeap<Order, Queue*, HeapIndexMember> runnable_;
  std::uint64_t last_sequence_ = 0;
};

}  // namespace detail
}  // namespace glassloop
