#include "explore/trial.hpp"

#include <format>
#include <ranges>

namespace glassloop::explore {

using namespace std::chrono_literals;

namespace {

using End = Outcome::End;

class Capture final : public Output {
 public:
  explicit Capture(const SimulatedWorld& world) : world_(&world) {}

  void write(Stream stream, std::string_view text) override {
    constexpr std::size_t most_bytes = std::size_t{16} << 20;
    Kept& kept = streams_.at(std::to_underlying(stream) - 1);
    if (std::exchange(kept.task, world_->tasks()) != world_->tasks())
      kept.before_task = kept.text.size();
    const std::size_t room = std::min(most_bytes - kept.text.size(), text.size());
    kept.text += text.substr(0, room);
    for (const char byte : text.substr(room))
      kept.rest = (kept.rest * 31) + static_cast<unsigned char>(byte) + 1;
  }
  void unhandled(std::string_view error) override {
    if (first_error_.empty()) first_error_ = error_in_words(error);
  }

  [[nodiscard]] const std::string& first_error() const { return first_error_; }

  // How far a run gets before it is stopped is chance, so only so many lines can count.
  std::string take(std::size_t stream, End end, std::size_t most_lines) {
    Kept& kept = streams_.at(stream);
    const auto keep_lines = [&](std::size_t from, std::size_t count) {
      for (; count > 0 && (from = kept.text.find('\n', from)) != std::string::npos; --count) ++from;
      if (from < kept.text.size()) kept.text.resize(from);
    };
    if (end == End::endless) {
      keep_lines(0, most_lines);
    } else if (end == End::starved || end == End::out_of_memory) {
      if (kept.task == world_->tasks()) keep_lines(kept.before_task, most_lines);
    } else if (kept.rest != 0) {
      kept.text += std::format("\n[over 16 MB: the rest has the hash {:x}]\n", kept.rest);
    }
    return std::move(kept.text);
  }

 private:
  struct Kept {
    std::string text;
    std::uint64_t rest = 0;
    std::uint64_t task = 0;
    std::size_t before_task = 0;
  };

  const SimulatedWorld* world_;
  std::array<Kept, 2> streams_;
  std::string first_error_;
};

End end_of(const Ending& ending, const SimulatedWorld& world, Duration limit) {
  switch (ending.cause) {
    case Ending::Cause::finished: return End::finished;
    case Ending::Cause::out_of_memory: return End::out_of_memory;
    case Ending::Cause::stranded: return End::deadlock;
    case Ending::Cause::interrupted: return End::endless;
    case Ending::Cause::out_of_time:
      return world.age_of_task(ending.where.empty()) > limit / 4 ? End::starved : End::endless;
  }
  std::unreachable();
}

// The first line of `where` is a file and a line.
std::string place_in_words(std::string_view where) {
  const std::string_view place = where.substr(0, where.find('\n'));
  return place.empty() ? "" : std::format(" (at {})", place.substr(place.rfind('/') + 1));
}

std::string cause_of(const Outcome& outcome, const Ending& ending, const std::string& error) {
  if (outcome.end == End::starved)
    return "starvation: a task or its microtasks did not end in time" +
           place_in_words(ending.where);
  if (outcome.end == End::out_of_memory)
    return "it runs out of memory" + place_in_words(ending.where);
  if (outcome.end == End::deadlock && !ending.blocked.empty()) return "deadlock: " + ending.blocked;
  if (outcome.end == End::deadlock) {
    return "deadlock: nothing more can happen, and it is kept alive by " +
           (ending.holders | std::views::join_with(std::string_view(", ")) |
            std::ranges::to<std::string>());
  }
  if (!error.empty() || outcome.exit == 0) return error;
  if (std::string tests = failing_tests(outcome.out); !tests.empty()) return tests;
  if (outcome.exit == 13 && outcome.error.contains("unsettled top-level await"))
    return "a top-level await never settles";
  const std::size_t named = outcome.error.find("Error");
  if (named == std::string::npos) return std::format("it exits with status {}", outcome.exit);
  const std::string_view report =
      std::string_view(outcome.error).substr(outcome.error.rfind('\n', named) + 1);
  return std::format("it exits with status {}, after {}", outcome.exit, error_in_words(report));
}

int status_of(End end, const Ending& ending) {
  if (end == End::finished) return ending.status & 0xFF;
  if (end == End::out_of_memory) return 125;
  return end == End::endless ? 0 : 124;
}

}  // namespace

Trial Laboratory::run(const Plan& plan) {
  Trial quick = attempt(plan, false);
  const End end = quick.outcome.end;
  const bool stopped = end == End::starved || (end == End::endless && !subject_->endless);
  if (!stopped || !subject_->patience || plan.charges || never_ending_.contains(quick.key))
    return quick;
  Trial patient = attempt(plan, true);
  if (patient.outcome.end != end) return patient;
  never_ending_.insert(quick.key);
  return quick;
}

Trial Laboratory::attempt(const Plan& plan, bool patiently) {
  const Subject& subject = *subject_;
  const auto start = std::chrono::steady_clock::now();
  const bool replay = plan.charges.has_value();
  SimulatedWorld world = subject.measures && !replay
                             ? SimulatedWorld()
                             : SimulatedWorld(plan.charges.value_or(Charges()));
  if (subject.prepare) subject.prepare(world);
  Limits limits = subject.limits;
  if (!patiently && subject.patience) limits.time = subject.patience;
  if (!patiently || subject.endless) limits.stop_request = world.bound(subject.bounds);

  Trial trial;
  Capture output(world);
  Pilot pilot(
      world, plan.departures,
      {subject.lateness, replay, replay, subject.endless ? subject.bounds.tasks / 2 : UINT64_MAX});
  Surroundings surroundings{
      .world = &world, .output = &output, .chooser = &pilot, .limits = limits};
  surroundings.spare = &spare_;
  if (replay) {
    surroundings.around_agent = [&](int agent, Surroundings own, const RunAgent& run) {
      Witness witness(*own.world, agent, trial.steps);
      own.observer = &witness;
      return run(own);
    };
  }
  const Ending ending = run_script(subject.script, surroundings);

  Outcome& outcome = trial.outcome;
  outcome.end = end_of(ending, world, limits.time.value_or(Duration::max()));
  outcome.exit = status_of(outcome.end, ending);
  outcome.out = output.take(0, outcome.end, subject.lines[0]);
  outcome.error = output.take(1, outcome.end, subject.lines[1]);
  outcome.cause = cause_of(outcome, ending, output.first_error());
  trial.key = key_of(outcome);
  trial.course = pilot.course();
  trial.reasons = pilot.reasons();
  trial.charges = world.charges();
  if (outcome.end == End::starved) {
    std::erase_if(trial.charges,
                  [&](const auto& charge) { return charge.first.task >= world.tasks(); });
  }
  trial.tasks = world.tasks();
  trial.real_time = std::chrono::steady_clock::now() - start;
  trial.refusal = ending.refusal;
  trial.wrong_host = ending.wrong_host;
  return trial;
}

}  // namespace glassloop::explore
