#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "glassloop/detail/duration_table.hpp"
#include "glassloop/detail/indexed_heap.hpp"
#include "glassloop/detail/job_pool.hpp"

namespace glassloop::detail {

/// Node's timer store: a first-in first-out list for each duration, and a heap of the lists. A
/// due list runs whole, so the order is not that of the deadlines. It is told the time, always in
/// whole milliseconds. https://github.com/nodejs/node/blob/v26.x/lib/internal/timers.js
class TimerLists {
 public:
  explicit TimerLists(JobPool& jobs) : jobs_(&jobs) {}
  TimerLists(const TimerLists&) = delete;
  TimerLists& operator=(const TimerLists&) = delete;

  /// The job's `owner` is its duration, and its deadline is set.
  void insert(Slot slot) {
    const Job& timer = (*jobs_)[slot];
    List* list = lists_.find(timer.owner);
    jobs_->append((list ? *list : add_list(timer)).timers, slot);
  }
  /// Leaves the list in place, with the expiry that it had.
  void remove(Slot slot) {
    const bool is_next = open_ && open_->timers.head == slot;
    jobs_->remove((is_next ? *open_ : lists_.at((*jobs_)[slot].owner)).timers, slot);
  }
  void drop_list_if_empty(std::uint32_t duration);

  /// When the one system timer behind all the lists goes off.
  [[nodiscard]] TimePoint alarm() const { return alarm_; }
  /// The expiry of the list after the first.
  [[nodiscard]] TimePoint second_expiry() const;
  /// The two earliest deadlines, or `never`. Where timers have been cleared they can be too early.
  [[nodiscard]] std::array<TimePoint, 2> first_deadlines() const;

  /// The timers that a pass at `now` will run, in its order.
  [[nodiscard]] std::vector<Slot> due_timers(TimePoint now) const;
  /// Makes the first list that has expired the open one, if there is any.
  bool open_list(TimePoint now);
  void close_list() { open_ = nullptr; }
  /// The head of the open list if it is due. Otherwise puts the list back and returns Slot::none.
  Slot due_head(TimePoint now) {
    if (!open_) return Slot::none;
    const Slot head = open_->timers.head;
    if (head != Slot::none && (*jobs_)[head].deadline <= now) return head;
    put_back(head);
    return Slot::none;
  }
  /// Sets the alarm after a pass, at least a millisecond ahead.
  void rearm(TimePoint now);
  [[nodiscard]] bool empty() const { return heap_.empty(); }

 private:
  struct List {
    JobList timers;
    std::uint32_t duration = 0;
    std::uint32_t heap_index = 0;
  };
  struct Position {
    DurationTable<List>* lists;
    std::uint32_t& operator()(std::uint32_t duration) const {
      return lists->at(duration).heap_index;
    }
  };
  struct Order {
    TimePoint expiry;
    std::uint64_t id;
    auto operator<=>(const Order&) const = default;
  };

  [[gnu::noinline]] List& add_list(const Job& first);
  [[gnu::noinline]] void put_back(Slot head);
  void drop(std::uint32_t duration);

  JobPool* jobs_;
  DurationTable<List> lists_;
  IndexedHeap<Order, std::uint32_t, Position> heap_{{&lists_}};  // of the lists' durations
  List* open_ = nullptr;  // found again whenever the table moves its lists
  std::uint64_t last_list_id_ = 0;
  TimePoint next_expiry_ = never;
  TimePoint alarm_ = never;
};

}  // namespace glassloop::detail
