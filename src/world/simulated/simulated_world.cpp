#include "world/simulated/simulated_world.hpp"

#include <algorithm>
#include <utility>

#include "world/simulated/disk/simulated_disk.hpp"
#include "world/simulated/recorded_input.hpp"
#include "world/simulated/simulated_network.hpp"
#include "world/simulated/simulated_pool.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

// Without a cost, a chain of immediates that waits for a timer would never end.
constexpr Duration task_cost = 1us;

// A look at the clock costs a microsecond. After this many in one task the script is taken to be
// spinning, and the cost grows with the time spun, so that a long spin ends in little real time.
constexpr Duration reading_cost = 1us;
constexpr int readings_at_least_cost = 200'000;
constexpr Duration greatest_reading_cost = 100us;
constexpr Duration atomic_cost = 100ns;

constexpr Duration worker_start_up = 10ms;
// How far an agent may run ahead of the others while it does nothing that they could see.
constexpr Duration quantum = 100us;

}  // namespace

std::chrono::sys_time<Duration> SimulatedWorld::origin() const {
  return std::chrono::sys_days(2026y / std::chrono::January / 1);
}

void SimulatedWorld::catch_up() {
  if (cut_short_) return;
  ++point_.reading;
  Charges& charges = run_->charges;
  if (meter_) {
    const Milliseconds charge = meter_->collect(spun_);
    if (charge != 0ms) charges.emplace(point_, charge);
    now_ += charge;
  } else if (const auto found = charges.find(point_); found != charges.end()) {
    now_ = std::min(now_ + found->second, horizon);
    ++run_->applied;
  }
  if (now_ > run_->bounds.time || point_.task > run_->bounds.tasks)
    run_->out_of_bounds.request_stop();
  if (now_ - quantum > run_->stage.rival()) now_ = run_->stage.yield(*seat_, now_);
}

TimePoint SimulatedWorld::spin(Duration least_cost) {
  catch_up();
  ++run_->readings;
  const Duration grown = spun_ / readings_at_least_cost;
  const Duration cost = std::clamp(grown - grown % least_cost, least_cost, greatest_reading_cost);
  spun_ += cost;
  return std::exchange(now_, now_ + cost);
}

TimePoint SimulatedWorld::read_clock(Reader reader) {
  if (reader == Reader::script) return spin(reading_cost);
  catch_up();
  return now_;
}

void SimulatedWorld::share_memory() {
  if (run_->workers == 0) return;
  now_ += cut_short_ ? Duration() : run_->stage.preemption(now_);
  spin(atomic_cost);
}

void SimulatedWorld::begin_task() {
  catch_up();
  point_ = {.task = point_.task + 1, .agent = point_.agent};
  spun_ = {};
  run_->task_began = task_began_ = WorkMeter::coarse_time();
  if (meter_) meter_->begin_task();
  // The first task after a sleep is free, so that timers fire at round times.
  if (!std::exchange(rested_, false)) now_ += task_cost;
}

bool SimulatedWorld::wait(TimePoint deadline) {
  if (network_) deadline = std::min(deadline, network_->next_arrival());
  const TimePoint time = run_->stage.wait(*seat_, now_, deadline);
  if (time == never) return false;
  rested_ = rested_ || time > now_;
  now_ = time;
  return true;
}

std::unique_ptr<ScriptWorld> SimulatedWorld::spawn(Chooser* chooser) {
  Stage::Seat& seat = run_->stage.add(std::min(now_ + worker_start_up, horizon), chooser);
  return std::unique_ptr<ScriptWorld>(new SimulatedWorld(run_, seat));
}

std::unique_ptr<Network> SimulatedWorld::open_network(NodeLoop& loop) {
  if (!run_->loopback) run_->loopback = std::make_shared<Loopback>();
  return std::make_unique<SimulatedNetwork>(*this, *run_->loopback, loop);
}

bool SimulatedWorld::input_is_terminal() const { return input_ && input_->is_terminal(); }

void SimulatedWorld::enter() {
  now_ = run_->stage.enter(*seat_);
  if (!run_->replaying) meter_.emplace();
}

void SimulatedWorld::cut_short() {
  cut_short_ = true;
  run_->stage.recall(*seat_);
}

void SimulatedWorld::sync() {
  if (run_->workers == 0) return;
  catch_up();
  now_ = run_->stage.yield(*seat_, now_);
}

// The work since the last reading has yet to be charged, but it will cost at least what it has
// used so far. Others may run up to that time, and so in the order they would have anyway.
void SimulatedWorld::interrupted() {
  const Duration cpu = WorkMeter::thread_cpu_time();
  if (std::exchange(interrupted_at_, point_) != point_) interrupted_cpu_ = cpu;
  Duration used = cpu - interrupted_cpu_;
  if (cut_short_ || used <= WorkMeter::allowance) return;
  const auto charge = run_->charges.find({point_.task, point_.reading + 1, point_.agent});
  if (charge != run_->charges.end()) used = std::min<Duration>(used, charge->second);
  const TimePoint resumed = run_->stage.yield(*seat_, now_ + used);
  if (cut_short_) now_ = resumed;
}

void SimulatedWorld::set_input(const std::shared_ptr<RecordedInput>& input) {
  input_ = input;
  if (input) layer().set_input(input);
}

SimulatedDisk& SimulatedWorld::layer() {
  if (!run_->disk) run_->disk = std::make_shared<SimulatedDisk>();
  run_->disk->act_at(origin() + now_.time_since_epoch(), nullptr);
  return *run_->disk;
}

Disk& SimulatedWorld::disk() { return layer(); }

void SimulatedWorld::supply_file(const std::string& path, std::string text) {
  layer().supply(path, std::move(text));
}

std::unique_ptr<WorkQueue> SimulatedWorld::open_work_queue(NodeLoop& loop, Printer printer) {
  if (!run_->pool) run_->pool = std::make_shared<SimulatedPool>(layer());
  return run_->pool->open_queue(*this, loop, std::move(printer));
}

void SimulatedWorld::finish_work() {
  if (run_->pool) run_->pool->run_out(*this);
}

void SimulatedWorld::pause_meter() {
  if (meter_) meter_->pause();
}

void SimulatedWorld::resume_meter() {
  if (meter_) meter_->resume();
}

}  // namespace glassloop
