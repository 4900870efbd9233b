#include "glassloop/detail/task_queues.hpp"

#include <utility>

namespace glassloop::detail {

namespace {

constexpr int group_shift = 16;

std::uint64_t key_of(const Route& route) {
  const std::uint64_t fixed_priority = route.group == 0 ? std::to_underlying(route.priority) : 0;
  return (std::uint64_t{route.group} << group_shift) | (fixed_priority << (group_shift / 2)) |
         std::to_underlying(route.source);
}

}  // namespace

void TaskQueues::join(Slot slot, const Route& route) {
  Queue& queue = queues_[key_of(route)];
  if (queue.members++ == 0) {
    queue.key = key_of(route);
    queue.source = route.source;
    queue.priority = route.priority;
  }
  if (members_.size() <= index_of(slot)) members_.resize(index_of(slot) + 1);
  members_[index_of(slot)].queue = &queue;
}

void TaskQueues::leave(Slot slot) {
  if (index_of(slot) >= members_.size()) return;
  Queue* queue = std::exchange(members_[index_of(slot)].queue, nullptr);
  if (queue && --queue->members == 0 && (queue->key >> group_shift) != 0) {
    queues_.erase(auto{queue->key});
  }
}

TaskQueues::Order TaskQueues::order(const Queue& queue) const {
  return {queue.priority, queue.source != Source::continuation,
          members_[index_of(queue.tasks.head)].sequence};
}

void TaskQueues::push(Slot slot) {
  Member& member = members_[index_of(slot)];
  member.sequence = ++last_sequence_;
  jobs_->append(member.queue->tasks, slot);
  if (member.queue->tasks.head == slot) runnable_.push(order(*member.queue), member.queue);
}

void TaskQueues::remove(Slot slot) {
  Queue* queue = members_[index_of(slot)].queue;
  jobs_->remove(queue->tasks, slot);
  if (queue->tasks.empty()) {
    runnable_.erase(queue);
  } else {
    runnable_.update(queue, order(*queue));
  }
}

Slot TaskQueues::take() {
  const Slot slot = runnable_.top().item->tasks.head;
  remove(slot);
  return slot;
}

void TaskQueues::set_priority(const Route& route) {
  const auto found = queues_.find(key_of(route));
  if (found == queues_.end()) return;
  Queue& queue = found->second;
  queue.priority = route.priority;
  if (!queue.tasks.empty()) runnable_.update(&queue, order(queue));
}

}  // namespace glassloop::detail
