#include "agents/agent.hpp"

#include <condition_variable>
#include <ranges>

namespace glassloop {

using namespace std::chrono_literals;

namespace {

struct Link {
  explicit Link(Realm& /*realm*/) {}
  Agent* agent = nullptr;
};

}  // namespace

Agent::Agent(Cluster& cluster, ScriptWorld& world) : cluster_(&cluster), world_(&world) {
  const Lock lock(cluster.mutex);
  id_ = cluster.last_agent++;
  cluster.agents.emplace(id_, this);
  ++cluster.busy;
}

Agent::~Agent() {
  const Lock lock(cluster_->mutex);
  close_all();
  cluster_->agents.erase(id_);
}

Agent& Agent::of(Realm& realm) { return *realm.state<Link>().agent; }

void Agent::attach(Realm& realm) {
  realm.state<Link>().agent = this;
  const Lock lock(cluster_->mutex);
  realm_ = &realm;
}

void Agent::detach() {
  {
    const Lock lock(cluster_->mutex);
    realm_ = nullptr;
    set_idle(false);
    std::erase_if(cluster_->waiters, [&](const auto& entry) { return entry.second.agent == this; });
  }
  for (const int id : workers_ | std::views::keys) stop_worker(id);
  while (!workers_.empty()) join_worker(workers_.begin()->first);
}

void Agent::call_hook(Hook hook, int id, bool flag) {
  v8::Isolate* isolate = realm_->isolate();
  const v8::HandleScope handles(isolate);
  realm_->enter(hook, {to_js(isolate, id), to_js(isolate, flag)});
}

int Agent::start_worker(Launch launch, int control_end) {
  if (const Lock lock(cluster_->mutex); cluster_->agents.size() >= Cluster::most_agents) return 0;
  if (world_->simulated() && !cluster_->ticker.joinable()) keep_turns_short();
  world_->sync();
  auto world = world_->spawn(cluster_->chooser);
  auto agent = std::make_unique<Agent>(*cluster_, *world);
  const int id = agent->id_;
  {
    const Lock lock(cluster_->mutex);
    agent->adopt(release(control_end));
  }
  Worker& worker = workers_[id] = {.world = std::move(world), .agent = std::move(agent)};
  worker.thread =
      std::thread([this, &worker, launch = std::move(launch)] { work(worker, launch); });
  return id;
}

// On the worker's thread.
void Agent::work(Worker& worker, const Launch& launch) {
  Agent& agent = *worker.agent;
  worker.world->enter();
  worker.status = cluster_->run_worker(agent, launch);
  worker.world->sync();
  {
    const Lock lock(cluster_->mutex);
    agent.close_all();
    agent.finished_ = true;
    agent.set_idle(true);
    world_->wake();
  }
  worker.world->leave();
}

void Agent::stop_worker(int id) {
  const auto found = workers_.find(id);
  if (found == workers_.end()) return;
  world_->sync();
  Agent& agent = *found->second.agent;
  {
    const Lock lock(cluster_->mutex);
    if (agent.finished_) return;
    agent.set_idle(false);
  }
  agent.world_->cut_short();
  agent.stop_.request_stop();
}

std::optional<int> Agent::join_worker(int id) {
  Worker& worker = workers_.at(id);
  const auto finished = [&] {
    const Lock lock(cluster_->mutex);
    return worker.agent->finished_;
  };
  while (!finished()) std::ignore = world_->wait(never);
  worker.thread.join();
  const std::optional<int> status = worker.status;
  workers_.erase(id);
  return status;
}

void Agent::set_idle(bool idle) {
  if (std::exchange(idle_, idle) == idle) return;
  cluster_->busy += idle ? -1 : 1;
  Agent* main = cluster_->agents.at(0);
  if (cluster_->busy == 0 && main != this) main->world_->wake();
}

bool Agent::others_busy() const {
  const Lock lock(cluster_->mutex);
  return cluster_->busy > (idle_ ? 0 : 1);
}

bool Agent::rest() {
  Loop& loop = realm_->loop();
  if (loop.stopped()) return false;
  world_->sync();
  {
    const Lock lock(cluster_->mutex);
    if (loop.alive()) return true;
    set_idle(true);
  }
  bool roused = false;
  loop.sleep_until([&] {
    const Lock lock(cluster_->mutex);
    roused = !idle_;
    return roused || (id_ == 0 && cluster_->busy == 0);
  });
  return roused;
}

// A simulated agent in a loop that never looks outside would otherwise keep its turn for ever.
void Agent::keep_turns_short() {
  cluster_->ticker = std::jthread([cluster = cluster_](const std::stop_token& finished) {
    std::condition_variable_any sleep;
    Lock lock(cluster->mutex);
    while (!sleep.wait_for(lock, finished, 10ms, [&] { return finished.stop_requested(); })) {
      for (Agent* agent : cluster->agents | std::views::values) {
        if (!agent->realm_ || agent->interrupt_pending_.exchange(true)) continue;
        agent->realm_->isolate()->RequestInterrupt(
            [](v8::Isolate*, void* data) {
              auto* interrupted = static_cast<Agent*>(data);
              interrupted->interrupt_pending_ = false;
              interrupted->world_->interrupted();
            },
            agent);
      }
    }
  });
}

}  // namespace glassloop
