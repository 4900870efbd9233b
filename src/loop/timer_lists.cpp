#include "glassloop/detail/timer_lists.hpp"

#include <algorithm>

namespace glassloop::detail {

using namespace std::chrono_literals;

TimerLists::List& TimerLists::add_list(const Job& first) {
  const std::uint32_t open = open_ ? open_->duration : 0;
  List& list = lists_.add(first.owner);
  open_ = lists_.find(open);
  heap_.push({first.deadline, ++last_list_id_}, first.owner);
  if (first.deadline < next_expiry_) alarm_ = next_expiry_ = first.deadline;
  return list;
}

void TimerLists::drop_list_if_empty(std::uint32_t duration) {
  const List* list = lists_.find(duration);
  if (list && list->timers.empty()) drop(duration);
}

void TimerLists::drop(std::uint32_t duration) {
  const std::uint32_t open = open_ ? open_->duration : 0;
  heap_.erase(duration);
  lists_.erase(duration);
  open_ = lists_.find(open);
}

TimePoint TimerLists::second_expiry() const {
  const auto* second = heap_.runner_up();
  return second ? second->key.expiry : never;
}

std::array<TimePoint, 2> TimerLists::first_deadlines() const {
  if (heap_.empty()) return {never, never};
  const TimePoint rival = second_expiry();
  const Slot head = lists_.at(heap_.top().item).timers.head;
  // Of the lists behind the second, nothing is known but that they are no earlier.
  if (head == Slot::none) return {rival, rival};
  const Job& first = (*jobs_)[head];
  const TimePoint next = first.next == Slot::none ? never : (*jobs_)[first.next].deadline;
  return {std::min(first.deadline, rival), std::min(std::max(first.deadline, rival), next)};
}

std::vector<Slot> TimerLists::due_timers(TimePoint now) const {
  auto expired = heap_.entries_up_to({now, last_list_id_});
  std::ranges::sort(expired, {}, [](const auto& entry) { return entry.key; });
  std::vector<Slot> due;
  for (const auto& [order, duration] : expired) {
    for (Slot slot = lists_.at(duration).timers.head;
         slot != Slot::none && (*jobs_)[slot].deadline <= now; slot = (*jobs_)[slot].next) {
      due.push_back(slot);
    }
  }
  return due;
}

bool TimerLists::open_list(TimePoint now) {
  open_ = !heap_.empty() && heap_.top().key.expiry <= now ? &lists_.at(heap_.top().item) : nullptr;
  return open_ != nullptr;
}

void TimerLists::put_back(Slot head) {
  if (head == Slot::none) {
    drop(open_->duration);
  } else {
    // The new id makes the list lose ties with those that were already waiting.
    heap_.update(std::exchange(open_, nullptr)->duration,
                 {(*jobs_)[head].deadline, ++last_list_id_});
  }
}

void TimerLists::rearm(TimePoint now) {
  next_expiry_ = heap_.empty() ? never : heap_.top().key.expiry;
  alarm_ = std::max(next_expiry_, now + 1ms);
}

}  // namespace glassloop::detail
