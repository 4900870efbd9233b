// Messages between agents. A letter waits at the receiving end, whose owner is told to collect it.
#include <ranges>

#include "agents/agent.hpp"

namespace glassloop {

int Agent::adopt(std::shared_ptr<Endpoint> end) {
  end->owner = this;
  end->id = ++last_end_;
  end->announced = false;
  ends_.emplace(last_end_, std::move(end));
  return last_end_;
}

std::shared_ptr<Endpoint> Agent::release(int end) {
  auto entry = ends_.extract(end);
  entry.mapped()->owner = nullptr;
  return std::move(entry.mapped());
}

// An owner that has yet to start, or to take the end out of its letter, will look for itself.
void Agent::announce(Endpoint& end) {
  Agent* owner = end.owner;
  if (!owner || !owner->realm_ || std::exchange(end.announced, true)) return;
  if (!owner->blocked_) owner->set_idle(false);
  owner->realm_->loop().call_from_any_thread(
      [owner, id = end.id] { owner->call_hook(Hook::collect, id); });
}

std::pair<int, int> Agent::open_channel() {
  auto first = std::make_shared<Endpoint>();
  auto second = std::make_shared<Endpoint>();
  first->peer = second.get();
  second->peer = first.get();
  const Lock lock(cluster_->mutex);
  return {adopt(std::move(first)), adopt(std::move(second))};
}

int Agent::subscribe(std::string name) {
  auto end = std::make_shared<Endpoint>();
  end->broadcast = name;
  const Lock lock(cluster_->mutex);
  cluster_->broadcasts.emplace(std::move(name), end.get());
  return adopt(std::move(end));
}

bool Agent::heard(int end) {
  const Lock lock(cluster_->mutex);
  const Endpoint& from = *ends_.at(end);
  return from.broadcast ? cluster_->broadcasts.count(*from.broadcast) > 1 : from.peer != nullptr;
}

void Agent::send(int end, Letter letter, const std::vector<int>& ports, Way way) {
  world_->sync();
  const Lock lock(cluster_->mutex);
  for (const int port : ports) letter.ports.push_back(release(port));
  const auto found = ends_.find(end);
  Endpoint* from = found == ends_.end() ? nullptr : found->second.get();
  // What a terminated worker had yet to say is lost, as it is on a thread that has been stopped.
  if (stop_.stop_requested()) from = nullptr;

  if (from && way == Way::back) {
    from->letters.push_front(std::move(letter));
  } else if (from && from->peer) {
    from->peer->letters.push_back(std::move(letter));
    announce(*from->peer);
  } else if (from && from->broadcast) {
    const auto [first, last] = cluster_->broadcasts.equal_range(*from->broadcast);
    for (Endpoint* to : std::ranges::subrange(first, last) | std::views::values) {
      if (to == from) continue;
      to->letters.push_back(letter);
      announce(*to);
    }
  } else {
    for (auto& port : letter.ports) destroy(std::move(port));
  }
}

Agent::Receipt Agent::receive(int end) {
  const Lock lock(cluster_->mutex);
  Endpoint& at = *ends_.at(end);
  Letter letter = std::move(at.letters.front());
  at.letters.pop_front();
  std::vector<int> ports;
  for (auto& port : std::exchange(letter.ports, {})) ports.push_back(adopt(std::move(port)));
  return {.letter = std::move(letter), .ports = std::move(ports)};
}

std::size_t Agent::count_letters(int end) {
  const Lock lock(cluster_->mutex);
  Endpoint& at = *ends_.at(end);
  at.announced = false;
  return at.letters.size();
}

bool Agent::drained(int end) {
  const Lock lock(cluster_->mutex);
  const Endpoint& at = *ends_.at(end);
  return !at.peer && !at.broadcast && at.letters.empty();
}

void Agent::close(int end) {
  world_->sync();
  const Lock lock(cluster_->mutex);
  destroy(release(end));
}

// The control channel goes last, so that the rest are closed by the time the exit is heard of.
void Agent::close_all() {
  while (!ends_.empty()) destroy(release(ends_.rbegin()->first));
}

// The ports in its unread letters go too. They can be nested to any depth, so it does not recurse.
void Agent::destroy(std::shared_ptr<Endpoint> end) {
  for (std::vector doomed{std::move(end)}; !doomed.empty();) {
    const std::shared_ptr<Endpoint> next = std::move(doomed.back());
    doomed.pop_back();
    for (Letter& letter : next->letters) doomed.append_range(std::exchange(letter.ports, {}));
    if (next->broadcast) {
      const auto [first, last] = cluster_->broadcasts.equal_range(*next->broadcast);
      cluster_->broadcasts.erase(
          std::find_if(first, last, [&](const auto& entry) { return entry.second == next.get(); }));
    }
    if (!next->peer) continue;
    next->peer->peer = nullptr;
    announce(*next->peer);
  }
}

}  // namespace glassloop
