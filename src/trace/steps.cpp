#include "trace/steps.hpp"

#include <ranges>
#include <set>

#include "glassloop/chooser.hpp"
#include "trace/machine.hpp"
#include "trace/words.hpp"

namespace glassloop::trace {

using namespace std::chrono_literals;

namespace {

constexpr std::size_t rivals_considered = 8;

// Node: a millisecond boundary can pass at any moment, so times within one of each other can swap.
bool could_precede_on_node(const Story& story, const Job& waiting_job, const Job& job,
                           TimePoint now) {
  // The pool can always take a little longer.
  if (job.off_thread && now - job.created < usual_lateness) {
    return (waiting_job.off_thread && waiting_job.created <= job.queued) ||
           (waiting_job.is(JobKind::immediate) && waiting_job.created < job.queued) ||
           (waiting_job.is_timer() && waiting_job.due && *waiting_job.due - now <= 1ms);
  }
  const bool both_timers = waiting_job.is_timer() && job.is_timer();
  if (both_timers) {
    return waiting_job.delay != job.delay && waiting_job.due && job.due &&
           *waiting_job.due - *job.due <= 1ms && *waiting_job.due > *job.due &&
           waiting_job.id < job.id;
  }
  // From a timer or a poll callback the check phase comes first, whatever the time.
  if (waiting_job.made_in != job.made_in || job.made_in == JobId::none) return false;
  const Job& maker = story.job(job.made_in);
  if (maker.is_timer() || maker.is(JobKind::message) || maker.is(JobKind::io)) return false;
  const Job& timer = job.is_timer() ? job : waiting_job;
  const Job& other = job.is_timer() ? waiting_job : job;
  return timer.is_timer() && timer.due &&
         (other.is(JobKind::immediate) || other.is(JobKind::message)) &&
         std::chrono::abs(*timer.due - now) <= 1ms && now - timer.created < 2ms;
}

// A browser's frames come from another thread, at a phase that a page cannot know.
bool could_precede_in_browser(const Job& waiting_job, const Job& job, TimePoint now) {
  if (job.is_micro() || waiting_job.is_micro()) return false;
  if (waiting_job.is(JobKind::animation_frame)) {
    return waiting_job.made_in == job.made_in && !job.is(JobKind::animation_frame) &&
           !job.is(JobKind::rendering) && now - waiting_job.created < frame_interval;
  }
  const bool floats = job.is(JobKind::animation_frame) || job.is(JobKind::idle_callback);
  return floats && waiting_job.made_in == job.made_in && waiting_job.is_timer() &&
         waiting_job.due && *waiting_job.due - job.created < frame_interval;
}

class StepMaker {
 public:
  explicit StepMaker(const Story& story) : story_(&story), machine_(story) {}

  void take(const Event& event) {
    machine_.apply(event);
    switch (event.type) {
      case EventType::started: start(event); break;
      case EventType::statement:
        open(Step::Type::statement, event).callers = static_cast<StackId>(event.numbers[0]);
        break;
      case EventType::call:
        open(Step::Type::call, event).callers = static_cast<StackId>(event.numbers[0]);
        break;
      case EventType::created:
      case EventType::cancelled: {
        const Job& job = story_->job(event.job);
        const bool own_doing =
            job.is(JobKind::script) || job.is(JobKind::rendering) ||
            (job.is(JobKind::io) && !story_->browser() && current() == JobId::none) ||
            (event.type == EventType::created && (job.next_beat || job.listed_late));
        // A microtask's place is where it was registered, which need not be where it was queued.
        if (!job.internal && !own_doing && job.place != 0)
          add_effect(event, job.is(JobKind::microtask) ? 0 : event.place);
        break;
      }
      case EventType::output:
        if (event.numbers[1] == 0) add_effect(event, event.place);
        break;
      case EventType::sent: add_effect(event, event.place); break;
      case EventType::error: add_effect(event, 0); break;
      case EventType::sleep: asleep_since_ = asleep_since_.value_or(event.time); break;
      case EventType::due:
        if (!story_->job(event.job).is(JobKind::rendering) &&
            (steps_.empty() || steps_.back().type != Step::Type::wait))
          open(Step::Type::wait, event).job = event.job;
        break;
      case EventType::fold:
        open(Step::Type::fold, event);
        asleep_since_.reset();
        break;
      case EventType::end:
        if (event.texts[0] != "finished" && event.agent == 0) open(Step::Type::end, event);
        break;
      default: break;
    }
  }

  std::vector<Step> finish() { return std::move(steps_); }

 private:
  [[nodiscard]] JobId current() const {
    return machine_.running().empty() ? JobId::none : machine_.running().back();
  }

  Step& open(Step::Type type, const Event& event) {
    // A task can go on after its microtasks, as a click does with its next listener.
    if (type != Step::Type::start && current() != JobId::none) last_started_ = current();
    return steps_.emplace_back(Step{
        .type = type, .time = event.time, .job = current(), .place = event.place, .event = &event});
  }

  void start(const Event& event) {
    const Job& job = story_->job(event.job);
    if (job.internal) return;
    Step& step = open(Step::Type::start, event);
    step.time = job.started.value_or(event.time);
    step.place = job.place;
    step.follows = std::exchange(last_started_, job.id);
    if (const auto since = std::exchange(asleep_since_, std::nullopt))
      step.slept = step.time - *since;
    step.rival = rival_of(job, step.time);
  }

  JobId rival_of(const Job& job, TimePoint now) {
    if (!story_->trace->header.simulated) return JobId::none;
    for (const std::string_view lane : {std::string_view(counting), waiting, name(Source::poll),
                                        name(Source::check), name(Source::port_message)}) {
      for (const JobId id :
           machine_.lane(lane).jobs | std::views::values | std::views::take(rivals_considered)) {
        const Job& other = story_->job(id);
        const bool races = story_->browser() ? could_precede_in_browser(other, job, now)
                                             : could_precede_on_node(*story_, other, job, now);
        if (races && !other.internal && noted_.emplace(std::minmax(job.place, other.place)).second)
          return id;
      }
    }
    return JobId::none;
  }

  // An effect belongs to the statement that is running. If that has since called a function, or
  // if there are no statements, it gets a step of its own.
  void add_effect(const Event& event, PlaceId place) {
    if (steps_.empty() || !continues(steps_.back(), place))
      open(Step::Type::effect, event).place = place;
    Step& step = steps_.back();
    // The report of an uncaught error says no more than the error does.
    if (event.type == EventType::output && event.numbers[0] == 2 && !step.effects.empty() &&
        step.effects.back()->type == EventType::error)
      return;
    // The clock catches up with heavy work only when the statement acts.
    if (step.effects.empty() && step.type != Step::Type::start)
      step.time = std::max(step.time, event.time);
    step.effects.push_back(&event);
  }

  [[nodiscard]] bool continues(const Step& step, PlaceId place) const {
    if (step.job != current() || step.type >= Step::Type::wait) return false;
    if (place == 0) return step.type != Step::Type::effect || step.place == 0;
    if (!step.effects.empty() && step.effects.back()->type == EventType::error) return true;
    const Place& span = story_->place(step.place);
    const Place& at = story_->place(place);
    return step.type != Step::Type::start && at.file == span.file && at.line >= span.line &&
           at.line <= span.last_line && (step.type != Step::Type::effect || place == step.place);
  }

  const Story* story_;
  Machine machine_;
  std::vector<Step> steps_;
  JobId last_started_ = JobId::none;
  std::optional<TimePoint> asleep_since_;
  std::set<std::pair<PlaceId, PlaceId>> noted_;
};

}  // namespace

std::vector<Step> make_steps(const Story& story) {
  StepMaker maker(story);
  for (const Event& event : story.trace->events) maker.take(event);
  return maker.finish();
}

}  // namespace glassloop::trace
