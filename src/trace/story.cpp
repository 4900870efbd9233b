// The first pass over a trace: its definitions, its jobs and its output. steps.cpp is the second.
#include "trace/story.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "trace/findings.hpp"
#include "trace/lanes.hpp"
#include "trace/steps.hpp"
#include "trace/words.hpp"

namespace glassloop::trace {

namespace {

// By JavaScript's line terminators, so that the numbers are V8's.
std::vector<std::string_view> source_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (const std::string_view end : {"\r\n", "\n", "\r", "\u2028", "\u2029"}) {
      if (text[at] != end[0] || !text.substr(at).starts_with(end)) continue;
      lines.push_back(text.substr(start, at - start));
      start = at + end.size();
      at = start - 1;
      break;
    }
  }
  lines.push_back(text.substr(start));
  return lines;
}

// Every look-up here is checked, since the trace may be any file.
class Gatherer {
 public:
  explicit Gatherer(Story& story) : story_(&story) {}

  void take(const Event& event) {
    std::ignore = story_->place(event.place);
    switch (event.type) {
      case EventType::file:
        story_->files.push_back({event.texts[0], event.texts[1], source_lines(event.texts[1])});
        break;
      case EventType::place: define_place(event); break;
      case EventType::stack: story_->stacks.emplace_back(checked_stack(event), event.place); break;
      case EventType::created: create(event); break;
      case EventType::clamped: job(event).clamped = true; break;
      case EventType::due: std::ignore = job(event); break;
      case EventType::queued:
        job(event).queued = event.time;
        job(event).queue = event.texts[0];
        break;
      case EventType::started: start(event); break;
      case EventType::finished:
        job(event).finished = event.time;
        job(event).threw = event.numbers[0] != 0;
        std::erase(running_, &job(event));
        break;
      case EventType::cancelled: job(event).cancelled = event.time; break;
      case EventType::call:
        if (!running_.empty() && running_.back()->callee == 0)
          running_.back()->callee = event.place;
        [[fallthrough]];
      case EventType::statement: std::ignore = checked_stack(event); [[fallthrough]];
      case EventType::error: reveal(); break;
      case EventType::sent:
      case EventType::received:
        std::ignore = job(event);
        reveal();
        break;
      case EventType::output:
        streams_.at(static_cast<std::size_t>(event.numbers[0] - 1)) += event.texts[0];
        if (event.numbers[1] == 0) reveal();
        break;
      case EventType::fold:
        std::ignore = story_->place(static_cast<PlaceId>(event.numbers[0]));
        break;
      case EventType::note: story_->notes.push_back(event.texts[0]); break;
      case EventType::end: story_->end = &event; break;
      default: break;
    }
  }

  void finish() {
    story_->console = lines_of(streams_[0]);
    story_->errors = lines_of(streams_[1]);
  }

 private:
  Job& job(const Event& event) { return story_->jobs.at(event.job); }

  [[nodiscard]] StackId checked_stack(const Event& event) const {
    std::ignore = story_->stacks.at(static_cast<std::size_t>(event.numbers[0]));
    return static_cast<StackId>(event.numbers[0]);
  }

  void define_place(const Event& event) {
    const auto [file, line, column, last_line] = event.numbers;
    std::ignore = story_->files.at(static_cast<std::size_t>(file));
    story_->places.push_back({static_cast<FileId>(file), static_cast<int>(line),
                              static_cast<int>(column), static_cast<int>(last_line),
                              event.texts[0]});
  }

  void create(const Event& event) {
    const auto [cause, deadline, delay, flags] = event.numbers;
    Job made{.id = event.job,
             .kind = event.texts[0],
             .role = event.texts[1],
             .made_in = task_,
             .place = event.place,
             .delay = Milliseconds(std::min<std::int64_t>(delay, INT32_MAX)),
             .created = event.time,
             .listed_late = (flags & listed_late) != 0,
             .indirect_cause = (flags & indirect_cause) != 0,
             .next_beat = (flags & next_beat) != 0,
             .off_thread = (flags & off_thread) != 0};
    // A cause that comes later in the trace could make a cycle.
    if (story_->jobs.contains(static_cast<JobId>(cause))) made.cause = static_cast<JobId>(cause);
    if (deadline != 0) made.due = TimePoint(Duration(deadline));
    made.internal = made.place == 0 && !made.is(JobKind::script) && !made.is(JobKind::rendering) &&
                    !made.is(JobKind::input);
    if (event.job == JobId::none || !story_->jobs.emplace(event.job, made).second)
      throw std::out_of_range("job");
  }

  void start(const Event& event) {
    Job& started = job(event);
    started.started = event.time - Duration(event.numbers[0]);
    if (running_.empty() && !started.is_micro()) task_ = started.id;
    running_.push_back(&started);
  }

  void reveal() {
    if (running_.empty()) return;
    running_.back()->internal = false;
    running_.back()->acted = true;
  }

  Story* story_;
  std::vector<Job*> running_;
  JobId task_ = JobId::none;
  std::array<std::string, 2> streams_;
};

}  // namespace

std::vector<std::string> lines_of(std::string_view text) {
  if (text.ends_with('\n'))
    text.remove_suffix(1);
  else if (text.empty())
    return {};
  if (text.empty()) return {""};
  return text | std::views::split('\n') | std::ranges::to<std::vector<std::string>>();
}

std::string_view Story::source_line(PlaceId id) const {
  const auto line = static_cast<std::size_t>(place(id).line);
  return line >= 1 && line <= file(id).lines.size() ? file(id).lines[line - 1] : "";
}

std::string Story::line_of(PlaceId id) const {
  return line_in_words(place(id).line, place(id).file == 1 ? "" : file(id).name);
}

std::vector<const Event*> latest_findings(const std::vector<Event>& events) {
  std::vector<const Event*> findings;
  std::map<std::pair<std::string_view, PlaceId>, std::size_t> seen;
  for (const Event& event : events) {
    if (event.type != EventType::finding) continue;
    const auto [entry, added] = seen.emplace(
        std::pair<std::string_view, PlaceId>(event.texts[0], event.place), findings.size());
    if (added) findings.emplace_back();
    findings[entry->second] = &event;
  }
  std::ranges::stable_sort(findings, {}, [](const Event* finding) {
    return std::ranges::find(finding_kinds, finding->texts[0]);
  });
  return findings;
}

namespace {

std::expected<Story, std::string> tell_lane(const Trace& trace) {
  Story story{.trace = &trace, .files = {{}}, .places = {{}}, .stacks = {{}}};
  try {
    Gatherer gatherer(story);
    for (const Event& event : trace.events) gatherer.take(event);
    gatherer.finish();
  } catch (const std::out_of_range&) {
    return std::unexpected(
        "it is corrupt: an event refers to something that the trace does not have");
  }
  if (!story.end)
    story.notes.emplace_back(
        "The recording breaks off: the process was killed, or is still running.");
  story.findings = latest_findings(trace.events);
  story.steps = make_steps(story);
  return story;
}

}  // namespace

std::expected<Story, std::string> tell(const Trace& trace) {
  auto story = tell_lane(trace);
  if (!story) return story;
  for (const Trace& lane : trace.workers) {
    auto worker = tell_lane(lane);
    if (!worker) return worker;
    story->workers.push_back(std::move(*worker));
  }
  join_lanes(*story);
  return story;
}

}  // namespace glassloop::trace
