#include "explore/search.hpp"

#include <algorithm>
#include <format>
#include <unordered_map>

#include "explore/review.hpp"
#include "explore/runners.hpp"

namespace glassloop::explore {

using namespace std::chrono_literals;

namespace {

using Clock = std::chrono::steady_clock;
using End = Outcome::End;
using Stop = Exploration::Stop;

// Failures and others each have this much room.
constexpr std::size_t most_outcomes = 1000;
constexpr std::size_t most_bytes = std::size_t{128} << 20;

struct Sighting {
  Found found;
  Route route;
};

class Search {
 public:
  Search(const Script& script, const Limits& limits, const Settings& settings)
      : settings_(&settings),
        subject_{script, limits,
                 settings.schedule ? settings.schedule->lateness : settings.lateness,
                 settings.prepare},
        runners_(subject_, settings.jobs) {}

  std::expected<Exploration, Failure> run();

 private:
  std::optional<Trial> run_usual();
  std::optional<Trial> bound_endless(const Trial& usual);
  void bound(const Trial& usual);
  void run_others(const Course& usual);
  void note(const Trial& trial);
  void review();
  bool confirm(Sighting& sighting, const RunAll& surely, const RunAll& if_time);

  bool goes_on();
  std::optional<Trial> take(const std::function<bool()>& waits);
  std::vector<Trial> run_all(std::vector<Plan> plans, const std::function<bool()>& waits);
  std::optional<Trial> run_one(Plan plan);

  const Settings* settings_;
  Subject subject_;
  Runners runners_;
  Clock::time_point start_ = Clock::now();
  Progress progress_;
  bool interrupted_ = false;
  std::optional<Failure> failure_;

  Exploration result_;
  std::vector<Sighting> sightings_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::array<std::size_t, 2> bytes_{};  // of the outcomes that pass, and of those that fail
};

bool Search::goes_on() {
  progress_.time = Clock::now() - start_;
  if (settings_->goes_on && !settings_->goes_on(progress_)) interrupted_ = true;
  return !interrupted_;
}

std::optional<Trial> Search::take(const std::function<bool()>& waits) {
  auto trial = runners_.take(waits);
  if (trial) return std::move(*trial);
  if (trial.error() != std::errc::operation_canceled)
    failure_ = {"cannot start a process for the runs: " + trial.error().message()};
  runners_.abandon();
  return std::nullopt;
}

std::vector<Trial> Search::run_all(std::vector<Plan> plans, const std::function<bool()>& waits) {
  for (Plan& plan : plans) runners_.submit(std::move(plan));
  std::vector<Trial> trials;
  while (runners_.pending() > 0) {
    std::optional<Trial> trial = take(waits);
    if (!trial) return {};
    trials.push_back(std::move(*trial));
  }
  return trials;
}

std::optional<Trial> Search::run_one(Plan plan) {
  runners_.restart();
  runners_.submit(std::move(plan));
  return take([this] { return goes_on(); });
}

std::optional<Trial> Search::run_usual() {
  const std::optional<Schedule>& given = settings_->schedule;
  const Plan plan = given ? Plan{departures_of(*given), given->charges} : Plan();
  std::optional<Trial> usual = run_one(plan);
  if (usual && usual->wrong_host && settings_->may_change_host &&
      subject_.script.host == Host::node) {
    subject_.script.host = Host::browser;
    result_.changed_host = true;
    usual = run_one(plan);
  }
  if (!usual || usual->refusal || given) return usual;
  subject_.measures = !usual->charges.empty();
  if (usual->outcome.end == End::endless) usual = bound_endless(*usual);
  if (usual) bound(*usual);
  return usual;
}

// A run has a fixed number of tasks. It departs only in the first half of them, and has only the
// output of that half to show, so that where it is cut off makes no difference.
std::optional<Trial> Search::bound_endless(const Trial& usual) {
  std::uint64_t tasks = 10'000;
  while (tasks > 10 && tasks * 10 > usual.tasks) tasks /= 10;
  if (usual.tasks < 10) tasks = 10'000;  // they are a worker's
  subject_.endless = true;
  result_.tasks = tasks;

  const std::array<std::size_t, 2> most_lines = std::exchange(subject_.lines, {SIZE_MAX, SIZE_MAX});
  std::array<std::array<std::size_t, 2>, 2> lines{};
  for (const std::size_t halves : {1UZ, 2UZ}) {
    subject_.bounds.tasks = tasks * halves / 2;
    const std::optional<Trial> part = run_one({});
    if (!part) return std::nullopt;
    lines.at(halves - 1) = {lines_of(part->outcome.out).size(),
                            lines_of(part->outcome.error).size()};
  }
  for (const std::size_t stream : {0UZ, 1UZ}) {
    const std::size_t half = lines[0].at(stream);
    subject_.lines.at(stream) = half < lines[1].at(stream) ? half : half + most_lines.at(stream);
  }
  return run_one({});
}

// Another schedule is taken to hang when it goes far beyond the usual one.
void Search::bound(const Trial& usual) {
  constexpr int factor = 10;
  constexpr std::uint64_t spare_tasks = 100'000;
  const Duration needed = usual.outcome.end == End::starved ? 0ms : usual.real_time * factor;
  subject_.patience = std::min<Duration>(needed + 200ms, subject_.limits.time.value_or(1h));
  if (!subject_.endless) subject_.bounds.tasks = (usual.tasks * factor) + spare_tasks;
  runners_.restart();
}

// Trials are heard of in the order of their plans, and the planner runs ahead by a number that
// depends on nothing else. So the number of jobs changes nothing but the speed.
void Search::run_others(const Course& usual) {
  Planner planner(usual, subject_.script.seed.value_or(0), settings_->shard);
  const std::uint64_t most_runs = settings_->runs.value_or(UINT64_MAX);
  const auto waits = [&] {
    return goes_on() && progress_.time < settings_->time.value_or(Duration::max());
  };
  result_.stop = Stop::finished;
  for (;;) {
    const std::uint64_t lead = std::clamp<std::uint64_t>(result_.runs / 4, 16, 1024);
    while (runners_.pending() < lead && result_.runs + runners_.pending() < most_runs) {
      std::optional<Departures> departures = planner.next();
      if (!departures) break;
      runners_.submit({std::move(*departures)});
    }
    if (runners_.pending() == 0) break;
    std::optional<Trial> trial = take(waits);
    if (!trial) {
      result_.stop = interrupted_ ? Stop::interrupted : Stop::time;
      break;
    }
    note(*trial);
    planner.learn(std::move(trial->course));
  }
  result_.exhaustive = planner.exhausted();
  if (!result_.exhaustive && result_.runs == most_runs) result_.stop = Stop::runs;
  result_.depth = result_.exhaustive ? 0 : planner.depth();
  result_.random_runs = planner.random_runs();
}

void Search::note(const Trial& trial) {
  progress_.runs = ++result_.runs;
  const auto known = places_.find(trial.key);
  if (known != places_.end()) {
    Sighting& sighting = sightings_[known->second];
    ++sighting.found.count;
    if (trial.course.taken.size() < sighting.route.departures.size())
      sighting.route = {trial.key, trial.course.taken, trial.charges};
    return;
  }
  const bool fails = trial.outcome.fails();
  const std::size_t alike = fails ? progress_.failures : progress_.outcomes - progress_.failures;
  std::size_t& bytes = bytes_.at(fails ? 1 : 0);
  if (alike >= most_outcomes || bytes >= most_bytes) {
    ++result_.unlisted_runs;
    return;
  }
  bytes += trial.outcome.out.size() + trial.outcome.error.size();
  ++progress_.outcomes;
  progress_.failures += fails ? 1 : 0;
  places_.emplace(trial.key, sightings_.size());
  sightings_.push_back({{.outcome = trial.outcome,
                         .count = 1,
                         .first_run = result_.runs,
                         .usual = result_.runs == 1},
                        {trial.key, trial.course.taken, trial.charges}});
}

// Returns false if there was no time for it.
bool Search::confirm(Sighting& sighting, const RunAll& surely, const RunAll& if_time) {
  auto& [found, route] = sighting;
  const bool knows_depth = settings_->shard.count == 1;
  if (!settings_->schedule && !(knows_depth && result_.exhaustive))
    shrink(route, knows_depth ? result_.depth + 1 : 1, if_time);
  const std::vector<Trial> replays = surely({{route.departures, route.charges}});
  if (replays.empty()) return false;
  if (replays[0].key != route.key && !found.usual) {
    ++result_.unrepeatable;
    return false;
  }
  found.departures = tell(replays[0], if_time);
  found.schedule =
      schedule_of(replays[0].course.taken, {result_.seed, {}, route.charges, subject_.lateness});
  return true;
}

// The usual outcome and the first few others are replayed however long it takes.
void Search::review() {
  constexpr std::size_t always_replayed = 4;
  progress_.finishing = true;
  std::optional<Duration> allowance =
      settings_->time.transform([](Duration time) { return std::max<Duration>(time / 4, 2s); });
  if (interrupted_) allowance = 1s;
  const bool was_interrupted = interrupted_;
  const Clock::time_point deadline =
      allowance ? Clock::now() + *allowance : Clock::time_point::max();
  const auto in_time = [&] { return (goes_on() || was_interrupted) && Clock::now() < deadline; };
  const RunAll if_time = [&](std::vector<Plan> plans) {
    return run_all(std::move(plans), in_time);
  };
  const RunAll surely = [&](std::vector<Plan> plans) {
    return run_all(std::move(plans), [] { return true; });
  };

  std::ranges::stable_sort(sightings_, {}, [](const Sighting& sighting) {
    return std::tuple(!sighting.found.usual, !sighting.found.outcome.fails(),
                      sighting.route.departures.size());
  });
  for (Sighting& sighting : sightings_) {
    const bool is_early = result_.outcomes.size() < always_replayed;
    if (confirm(sighting, is_early ? surely : if_time, if_time)) {
      result_.outcomes.push_back(std::move(sighting.found));
    } else {
      result_.unlisted_runs += sighting.found.count;
    }
  }
}

std::expected<Exploration, Failure> Search::run() {
  result_.seed = subject_.script.seed.value_or(0);
  result_.lateness = subject_.lateness;
  result_.expect_one = settings_->expect_one;
  result_.shards = {settings_->shard.number};
  result_.shard_count = settings_->shard.count;
  result_.stop = settings_->schedule ? Stop::one_schedule : Stop::interrupted;

  const std::optional<Trial> usual = run_usual();
  result_.browser = subject_.script.host == Host::browser;
  if (usual && usual->refusal) return std::unexpected(Failure{*usual->refusal});
  if (usual && settings_->schedule && usual->outcome.end == End::finished) {
    Schedule rest = *settings_->schedule;
    for (const Departure& taken : usual->course.taken)
      rest.departures.erase({taken.kind, taken.nth});
    if (const auto misfit = ReplayChooser(rest).misfit())
      return std::unexpected(Failure{misfit_in_words(*misfit), true});
  }
  if (usual) {
    note(*usual);
    if (!settings_->schedule) run_others(usual->course);
    review();
  }
  if (failure_) return std::unexpected(*failure_);
  judge(result_);
  return std::move(result_);
}

}  // namespace

std::expected<Exploration, Failure> search(const Script& script, const Limits& limits,
                                           const Settings& settings) {
  return Search(script, limits, settings).run();
}

}  // namespace glassloop::explore
