// Atomics.wait, waitAsync and notify, for runs that must know who waits: V8's own would block on
// the real clock, and hide from a page that none of its workers can go on.
#include <atomic>
#include <format>
#include <ranges>
#include <set>

#include "agents/agent.hpp"

namespace glassloop {

namespace {

bool holds_expected(const Agent::Cell& cell) {
  return cell.expected == (cell.wide
                               ? std::atomic_ref(*static_cast<std::int64_t*>(cell.address)).load()
                               : std::atomic_ref(*static_cast<std::int32_t*>(cell.address)).load());
}

}  // namespace

bool Agent::stop_waiting(const void* address, int promise) {
  for (auto [at, last] = cluster_->waiters.equal_range(address); at != last; ++at) {
    if (at->second.agent != this || at->second.promise != promise) continue;
    cluster_->waiters.erase(at);
    return true;
  }
  return false;
}

Agent::Wait Agent::wait(const Cell& cell, std::optional<Duration> time, int promise) {
  const bool endless = !time && promise == 0;
  std::string place = endless ? realm_->guard().here() : "";
  world_->sync();
  Loop& loop = realm_->loop();
  Lock lock(cluster_->mutex);
  if (!holds_expected(cell)) return Wait::not_equal;
  cluster_->waiters.emplace(cell.address, Waiter{this, promise, std::move(place), cell.memory});

  if (promise != 0) {
    lock.unlock();
    if (!time) return Wait::pending;
    wait_timers_[promise] = loop.post_delayed(*time, [this, address = cell.address, promise] {
      wait_timers_.erase(promise);
      if (const Lock held(cluster_->mutex); !stop_waiting(address, promise)) return;
      call_hook(Hook::woken, promise, true);
    });
    return Wait::pending;
  }

  blocked_ = true;
  set_idle(endless);
  lock.unlock();
  const TimePoint start = world_->now();
  loop.block(time, [&] {
    const Lock held(cluster_->mutex);
    return !blocked_;
  });
  if (Watcher* watcher = realm_->watcher()) watcher->blocked(world_->now() - start);
  lock.lock();
  // A stopped agent stays on the list, for the report of a deadlock.
  if (!std::exchange(blocked_, false) || loop.stopped()) return Wait::ok;
  stop_waiting(cell.address, 0);
  return Wait::timed_out;
}

int Agent::notify(const void* address, double count) {
  const Lock lock(cluster_->mutex);
  int woken = 0;
  for (auto [at, last] = cluster_->waiters.equal_range(address); at != last && woken < count;
       ++woken) {
    Agent* agent = at->second.agent;
    const int promise = at->second.promise;
    at = cluster_->waiters.erase(at);
    if (promise == 0) agent->blocked_ = false;
    if (!agent->blocked_) agent->set_idle(false);
    if (promise == 0) {
      agent->world_->wake();
      continue;
    }
    Loop& loop = agent->realm_->loop();
    Callback settle = [agent, promise, &loop] {
      if (const auto timer = agent->wait_timers_.extract(promise)) loop.cancel(timer.mapped());
      agent->call_hook(Hook::woken, promise);
    };
    if (agent == this) {
      loop.post(JobKind::engine, std::move(settle));
    } else {
      loop.post_from_any_thread(JobKind::engine, std::move(settle));
    }
  }
  return woken;
}

Agent::Blocked Agent::blocked_agents() {
  const Lock lock(cluster_->mutex);
  std::map<int, std::pair<const void*, std::string_view>> blocked;
  std::set<const void*> awaited;
  for (const auto& [address, waiter] : cluster_->waiters) {
    awaited.insert(address);
    if (!waiter.place.empty()) blocked[waiter.agent->id_] = {address, waiter.place};
  }
  // Addresses differ from run to run, so cells are numbered as they come up.
  std::map<const void*, std::size_t> cells;
  std::vector<std::string> words;
  for (const auto& [id, wait] : blocked) {
    const std::size_t cell = cells.emplace(wait.first, cells.size() + 1).first->second;
    words.push_back(std::format("{} waits for a notify on shared cell {} at {}",
                                id == 0 ? "the main thread" : std::format("worker {}", id), cell,
                                wait.second));
  }
  return {words | std::views::join_with(std::string_view("; ")) | std::ranges::to<std::string>(),
          awaited.size()};
}

}  // namespace glassloop
