// Message ports in Node's poll phase. Each is a libuv async handle, and one wake-up visits the
// signalled handles in the order they were made.
#include <algorithm>

#include "glassloop/node_loop.hpp"

namespace glassloop {

NodeLoop::Port* NodeLoop::find(PortId port) {
  if (port == recent_port_.first) return recent_port_.second;
  const auto found = ports_.find(port);
  if (found == ports_.end()) return nullptr;
  recent_port_ = {port, &found->second};
  return &found->second;
}

PortId NodeLoop::open_port() { return ports_.try_emplace(PortId{++last_port_}).first->first; }

void NodeLoop::set_port_started(PortId port, bool started) {
  Port* record = find(port);
  if (!record) return;
  record->started = started;
  if (started && record->count > 0) signal(port, *record);
}

void NodeLoop::set_port_referenced(PortId port, bool referenced) {
  if (Port* record = find(port)) {
    record->reference = referenced ? keep_alive("listening port") : KeepAlive();
  }
}

JobHandle NodeLoop::post_to_port(PortId port, JobKind kind, Callback callback) {
  Port* record = find(port);
  if (!record) return {};
  const Slot slot = create(kind, std::move(callback));
  jobs()[slot].owner = std::to_underlying(port);
  jobs()[slot].referenced = false;
  ++record->count;
  signal(port, *record);
  return enqueue(record->messages, Source::port_message, slot);
}

void NodeLoop::skip_message(PortId port) {
  if (const Port* record = find(port)) cancel(handle(record->messages.head));
}

void NodeLoop::close_port(PortId port) {
  if (Port* record = find(port); record && port == visiting_) {
    record->closed = true;
    return;
  }
  while (!stopped() && find(port) && find(port)->count > 0) skip_message(port);
  ports_.erase(port);
  recent_port_ = {};
}

void NodeLoop::withdraw_message(Slot slot) {
  Port& port = *find(PortId{jobs()[slot].owner});
  jobs().remove(port.messages, slot);
  --port.count;
}

void NodeLoop::signal(PortId id, Port& port) {
  if (std::exchange(port.signalled, true)) return;
  if (id > visiting_) {
    signalled_.push(id);
  } else {
    signalled_too_late_.push_back(id);
  }
}

// One wake-up: each signalled port delivers what it has, with a drain after every message.
class NodeLoop::PortVisit final : public Batch {
 public:
  explicit PortVisit(NodeLoop& loop) : loop_(&loop), last_(PortId{loop.last_port_}) {}

  Slot next(Completion previous) override {
    NodeLoop& loop = *loop_;
    if (std::exchange(delivered_, false)) {
      // A failed delivery ends the port's visit; what it has left waits for the next turn.
      if (previous == Completion::threw || loop.checkpoint() == Completion::threw) allowance_ = 0;
    }
    do {
      const Slot slot = take();
      if (slot != Slot::none) return slot;
    } while (advance());
    return Slot::none;
  }

 private:
  Slot take() {
    NodeLoop& loop = *loop_;
    Port* port = loop.find(loop.visiting_);
    if (!port || port->count == 0) return Slot::none;
    if (allowance_ == 0) {
      loop.signal(loop.visiting_, *port);
      return Slot::none;
    }
    const Slot slot = port->messages.head;
    if (!port->started && loop.jobs()[slot].kind != JobKind::close) return Slot::none;
    loop.withdraw_message(slot);
    --allowance_;
    delivered_ = loop.jobs()[slot].kind != JobKind::close;  // which calls no script
    return slot;
  }

  // A port made during the wake-up is not part of it.
  bool advance() {
    constexpr std::size_t least_allowance = 1000;
    NodeLoop& loop = *loop_;
    const PortId visited = std::exchange(loop.visiting_, PortId::none);
    if (const Port* port = loop.find(visited); port && port->closed) loop.close_port(visited);
    if (loop.signalled_.empty() || loop.signalled_.top() > last_) return false;
    loop.visiting_ = loop.signalled_.top();
    loop.signalled_.pop();
    if (Port* port = loop.find(loop.visiting_)) {
      port->signalled = false;
      allowance_ = std::max(port->count, least_allowance);
    }
    return true;
  }

  NodeLoop* loop_;
  PortId last_;
  std::size_t allowance_ = 0;
  bool delivered_ = false;
};

void NodeLoop::visit_ports() {
  PortVisit visit(*this);
  run_batch(visit);
  for (const PortId port : signalled_too_late_) signalled_.push(port);
  signalled_too_late_.clear();
}

}  // namespace glassloop
