#include "world/simulated/simulated_pool.hpp"

#include <algorithm>

#include "world/simulated/disk/simulated_disk.hpp"
#include "world/simulated/pool_queue.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

// A thread that is already awake takes this long over its next job.
constexpr Duration service_time = 10us;

}  // namespace

SimulatedPool::Queue::Queue(SimulatedPool& pool, ScriptWorld& world, NodeLoop& loop,
                            Printer printer)
    : pool_(&pool), world_(&world), loop_(&loop), printer_(std::move(printer)) {
  ++pool.queues_;
  loop.set_pool(this);
}

SimulatedPool::Queue::~Queue() {
  loop_->set_pool(nullptr);
  pool_->forget(*this);
}

void SimulatedPool::Queue::submit(std::shared_ptr<Work> work, JobHandle request) {
  world_->sync();
  ++unfinished_;
  const TimePoint now = world_->read_clock(World::Reader::loop);
  pool_->add({.work = std::move(work), .owner = this, .request = request, .time = now + latency});
}

// Each step costs time, as a look at the clock does, or a loop that waits for a file could not end.
void SimulatedPool::Queue::run(Work& work) {
  for (bool more = true; more && !loop_->stopped();) {
    world_->read_clock(World::Reader::script);
    world_->sync();
    pool_->catch_up({this, world_->now(), &work});
    more = !step(work, world_->now()).empty();
    pool_->note_passing(work, false);
    pool_->note_change(work, world_->now());
  }
}

std::string_view SimulatedPool::Queue::step(Work& work, TimePoint time) {
  pool_->disk_->act_at(world_->origin() + time.time_since_epoch(), &printer_);
  pool_->revision_ = pool_->disk_->revision();
  return work.step(*pool_->disk_);
}

TimePoint SimulatedPool::Queue::next_event() const {
  if (has_reports()) return world_->now();
  return unfinished_ > 0 ? pool_->next_event(world_->now()) : never;
}

void SimulatedPool::Queue::catch_up() {
  if (unfinished_ == 0) return;
  world_->sync();
  pool_->catch_up({this, world_->now(), nullptr});
}

void SimulatedPool::Queue::deliver() {
  unfinished_ -= finished_.size();
  for (const JobHandle request : std::exchange(finished_, {})) loop_->finish_request(request);
}

std::unique_ptr<WorkQueue> SimulatedPool::open_queue(ScriptWorld& world, NodeLoop& loop,
                                                     Printer printer) {
  return std::make_unique<Queue>(*this, world, loop, std::move(printer));
}

void SimulatedPool::run_out(const ScriptWorld& world) {
  const auto finish = [&](const Job& job) {
    // One that only looks can be left, and may have no end.
    for (bool more = job.owner && job.owner->is_in(world) && !job.done && job.work->writes(); more;)
      more = !job.owner->step(*job.work, job.time).empty();
  };
  std::ranges::for_each(std::exchange(running_, {}), finish);
  std::ranges::for_each(std::exchange(waiting_, {}), finish);
}

void SimulatedPool::add(Job job) {
  if (running_.size() < pool_threads) {
    place(std::move(job), false);
  } else {
    waiting_.push_back(std::move(job));
  }
}

void SimulatedPool::place(Job job, bool first_of_its_time) {
  const auto at = first_of_its_time ? std::ranges::lower_bound(running_, job.time, {}, &Job::time)
                                    : std::ranges::upper_bound(running_, job.time, {}, &Job::time);
  running_.insert(at, std::move(job));
}

void SimulatedPool::forget(const Queue& owner) {
  --queues_;
  const auto disown = [&](Job& job) {
    if (job.owner == &owner) job.owner = nullptr;
  };
  std::ranges::for_each(running_, disown);
  std::ranges::for_each(waiting_, disown);
}

TimePoint SimulatedPool::next_event(TimePoint now) const {
  TimePoint next = never;
  for (const Job& job : running_)
    next = std::min({next, job.time, job.alarm > now ? job.alarm : never});
  return next;
}

void SimulatedPool::catch_up(const Moment& moment) {
  const bool chooses = moment.actor->loop().chooser() != nullptr;
  while (!running_.empty() && !moment.actor->loop().stopped()) {
    if (running_.front().time > moment.now && !(chooses && choose_early(moment))) return;
    if (chooses) choose_order(moment);
    if (chooses && choose_delay(moment)) continue;
    for (Job& job : running_) job.gave_way = false;
    tell(moment, running_.front());
    if (running_.front().done) {
      report(moment);
    } else {
      take_step(moment);
    }
  }
}

void SimulatedPool::take_step(const Moment& moment) {
  Job& job = running_.front();
  job.step = moment.actor->step(*job.work, job.time);
  job.done = job.step.empty();
  note_change(*job.work, job.time);
}

void SimulatedPool::note_change(const Work& work, TimePoint time) {
  if (disk_->revision() == revision_) return;
  note_passing(work, true);
  for (std::size_t index = 0; index < running_.size(); ++index) {
    Job& job = running_[index];
    if (job.work.get() == &work || !std::exchange(job.awaits_change, false)) continue;
    job.late -= std::max(job.time - time, Duration::zero());
    if (job.owner) job.owner->wake();
    bring_forward(index, time);
  }
}

void SimulatedPool::report(const Moment& moment) {
  const auto rouse = [&](Queue* owner) {
    if (owner && owner != moment.actor) owner->wake();
  };
  const Job job = std::move(running_.front());
  running_.erase(running_.begin());
  note_passing(*job.work, false);
  if (job.owner) job.owner->finish(job.request);
  rouse(job.owner);
  if (waiting_.empty()) return;
  Job next = std::move(waiting_.front());
  waiting_.pop_front();
  next.time = std::max(next.time, job.time + service_time);
  rouse(next.owner);
  place(std::move(next), false);
}

}  // namespace glassloop
