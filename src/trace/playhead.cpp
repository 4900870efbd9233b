#include "trace/playhead.hpp"

#include <algorithm>
#include <ranges>

#include "trace/json_text.hpp"

namespace glassloop::trace {

namespace {

// A step names only the front of each queue, or a long queue would make the file quadratic.
constexpr std::size_t jobs_named = 16;

void job_list(std::string& text, const Machine::Lane& lane) {
  Comma comma;
  text += '[';
  for (const JobId id : lane.jobs | std::views::values | std::views::take(jobs_named)) {
    text.append(comma()).append(std::to_string(std::to_underlying(id)));
  }
  text += ']';
}

}  // namespace

void Playhead::wind_through(const Step& step) {
  const std::vector<Event>& events = story_->trace->events;
  const Event* own_last =
      step.effects.empty() ? step.event : std::max(step.event, step.effects.back());
  const Event* next =
      &step == &story_->steps.back() ? std::to_address(events.end()) : (&step + 1)->event;
  for (; wound_ < events.size() && &events[wound_] < next; ++wound_) {
    const EventType type = events[wound_].type;
    if (&events[wound_] > own_last &&
        (type == EventType::finished || type == EventType::started || type == EventType::sleep))
      break;
    machine_.apply(events[wound_]);
  }
}

void Playhead::wind_to_end() {
  const std::vector<Event>& events = story_->trace->events;
  for (; wound_ < events.size(); ++wound_) machine_.apply(events[wound_]);
}

const std::string& Playhead::lanes() {
  if (std::exchange(revision_, machine_.revision()) == machine_.revision() && !lanes_.empty())
    return lanes_;
  lanes_ = R"("counting":)";
  job_list(lanes_, machine_.lane(counting));
  lanes_ += R"(,"waiting":)";
  job_list(lanes_, machine_.lane(waiting));
  lanes_ += R"(,"queues":{)";
  std::string more;
  Comma comma;
  Comma more_comma;
  for (const auto& [name, lane] : machine_.lanes()) {
    const std::int64_t rest =
        std::max<std::int64_t>(std::ssize(lane.jobs) - std::int64_t{jobs_named}, 0) + lane.folded();
    if (rest > 0) append(more, "{}{}:{}", more_comma(), json_string(name), rest);
    if (name == counting || name == waiting || (lane.jobs.empty() && rest == 0)) continue;
    lanes_.append(comma()).append(json_string(name)) += ':';
    job_list(lanes_, lane);
  }
  lanes_ += '}';
  if (!more.empty()) append(lanes_, R"(,"more":{{{}}})", more);
  return lanes_;
}

}  // namespace glassloop::trace
