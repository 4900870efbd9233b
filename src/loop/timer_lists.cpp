#include "glassloop/detail/timer_lists.hpp"

#include <algorithm>

namespace glassloop::detail {

using namespace std::chrono_literals;

TimerLists::List* TimerLists::find(std::uint32_t duration) {
  List*& recent = recent_[duration % recent_.size()];
  if (recent && recent->duration == duration) return recent;
  const auto found = lists_.find(duration);
  recent = found == lists_.end() ? nullptr : &found->second;
  return recent;
}

void TimerLists::insert(Slot slot) {
  const Job& timer = (*jobs_)[slot];
  List* list = find(timer.owner);
  if (!list) {
    list = &lists_[timer.owner];
    list->duration = timer.owner;
    heap_.push({timer.deadline, ++last_list_id_}, list);
    if (timer.deadline < next_expiry_) alarm_ = next_expiry_ = timer.deadline;
  }
  jobs_->append(list->timers, slot);
}

void TimerLists::remove(Slot slot) { jobs_->remove(find((*jobs_)[slot].owner)->timers, slot); }

void TimerLists::drop_list_if_empty(std::uint32_t duration) {
  List* list = find(duration);
  if (list && list->timers.empty()) drop(*list);
}

void TimerLists::drop(List& list) {
  if (open_ == &list) open_ = nullptr;
  recent_[list.duration % recent_.size()] = nullptr;
  heap_.erase(&list);
  lists_.erase(auto{list.duration});
}

TimePoint TimerLists::second_expiry() const {
  const auto* second = heap_.runner_up();
  return second ? second->key.expiry : never;
}

std::array<TimePoint, 2> TimerLists::first_deadlines() const {
  if (heap_.empty()) return {never, never};
  const TimePoint rival = second_expiry();
  const Slot head = heap_.top().item->timers.head;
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
  for (const auto& [order, list] : expired) {
    for (Slot slot = list->timers.head; slot != Slot::none && (*jobs_)[slot].deadline <= now;
         slot = (*jobs_)[slot].next) {
      due.push_back(slot);
    }
  }
  return due;
}

bool TimerLists::open_list(TimePoint now) {
  open_ = !heap_.empty() && heap_.top().key.expiry <= now ? heap_.top().item : nullptr;
  return open_ != nullptr;
}

Slot TimerLists::due_head(TimePoint now) {
  if (!open_) return Slot::none;
  const Slot head = open_->timers.head;
  if (head == Slot::none) {
    drop(*open_);
    return Slot::none;
  }
  const TimePoint deadline = (*jobs_)[head].deadline;
  if (deadline <= now) return head;
  // The new id makes the list lose ties with those that were already waiting.
  heap_.update(std::exchange(open_, nullptr), {deadline, ++last_list_id_});
  return Slot::none;
}

void TimerLists::rearm(TimePoint now) {
  next_expiry_ = heap_.empty() ? never : heap_.top().key.expiry;
  alarm_ = std::max(next_expiry_, now + 1ms);
}

}  // namespace glassloop::detail
