// A story as the viewer plays it. Tables go by column and each text is given once, which makes it a
// tenth of the JSON report's size, and as much quicker to open.
#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "trace/json_text.hpp"
#include "trace/narrator.hpp"
#include "trace/playhead.hpp"
#include "trace/reports.hpp"
#include "trace/words.hpp"

namespace glassloop::trace {

namespace {

constexpr std::size_t most_writes = 50'000;

/// Writes rows, and gives them as a JSON object of columns.
class Table {
 public:
  Table(std::initializer_list<std::string_view> names) : names_(names), columns_(names.size()) {}

  void add(const auto&... cells) {
    auto column = columns_.begin();
    (put(*column++, cells), ...);
    ++rows_;
  }
  [[nodiscard]] std::size_t rows() const { return rows_; }

  void write(std::string_view key, const Writer& out) const {
    out(std::format(R"(,"{}":{{)", key));
    Comma comma;
    for (const auto& [name, column] : std::views::zip(names_, columns_)) {
      out(std::format(R"({}"{}":[)", comma(), name));
      out(column);
      out("]");
    }
    out("}");
  }

 private:
  template <typename Cell>
  void put(std::string& column, const Cell& cell) const {
    if (rows_ > 0) column += ',';
    if constexpr (std::same_as<Cell, JobId>) {
      column += std::to_string(std::to_underlying(cell));
    } else if constexpr (std::same_as<Cell, TimePoint>) {
      append(column, "{}", milliseconds(cell));
    } else if constexpr (std::same_as<Cell, std::optional<TimePoint>>) {
      append(column, "{}", cell ? milliseconds(*cell) : -1);
    } else {
      column += std::to_string(+cell);
    }
  }

  std::vector<std::string_view> names_;
  std::vector<std::string> columns_;
  std::size_t rows_ = 0;
};

class Texts {
 public:
  std::size_t operator()(std::string_view text) {
    const auto [entry, added] = numbers_.try_emplace(std::string(text), numbers_.size());
    if (added) json_.append(comma_()).append(json_string(text));
    return entry->second;
  }
  [[nodiscard]] const std::string& json() const { return json_; }

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::string json_;
  Comma comma_;
};

class LaneReel {
 public:
  LaneReel(const Story& story, std::string_view folder, Texts& texts)
      : story_(&story), folder_(folder), texts_(&texts), narrator_(story), playhead_(story) {}

  /// `cut_off` is for a worker of a run that was stopped.
  void write(const Writer& out, bool cut_off = false) {
    out(std::format(R"({{"agent":{})", story_->trace->agent));
    find_eventful_frames();
    add_steps(cut_off);
    steps_.write("steps", out);
    write_definitions(out);
    write_jobs(out);
    write_events(out);
    out("}");
  }

 private:
  std::size_t text(std::string_view words) { return (*texts_)(words); }

  // An export is passed round, and where its files were kept is no one else's business.
  std::size_t text_without_folder(std::string_view words) {
    const auto without = [](std::string_view all, std::string_view part) {
      return all | std::views::split(part) | std::views::join | std::ranges::to<std::string>();
    };
    if (folder_ == "/" || !words.contains(folder_)) return text(words);
    return text(without(without(words, "file://" + std::string(folder_)), folder_));
  }

  void find_eventful_frames() {
    JobId frame = JobId::none;
    for (const Event& event : story_->trace->events) {
      const Job* job = event.type == EventType::started ? &story_->job(event.job) : nullptr;
      if (job && job->is(JobKind::rendering)) {
        frame = job->id;
        if (event.time - job->due.value_or(event.time) >= frame_interval) eventful_.insert(frame);
      }
      if (event.type == EventType::paint || (job && job->is(JobKind::animation_frame)))
        eventful_.insert(frame);
    }
  }

  // Steps that would only make a learner press the key again: the turns of a loop that changes
  // nothing, and the frames of a page in which nothing happens.
  [[nodiscard]] bool is_dull(const Step& step, const Step& last) const {
    if (step.type == Step::Type::statement && last.type == Step::Type::statement) {
      return step.place == last.place && step.job == last.job && step.callers == last.callers &&
             step.effects.empty() && step.event->texts[0] == last.event->texts[0] &&
             step.event->texts[1].empty();
    }
    // When a line wears out just before its job does, one turn gets a fold of its own.
    if (step.type == Step::Type::fold && step.event->numbers[1] <= 1 &&
        &step != &story_->steps.back())
      return (&step + 1)->type == Step::Type::fold;
    const auto is_frame = [&](const Step& one) {
      return one.type == Step::Type::start && story_->job(one.job).is(JobKind::rendering);
    };
    return is_frame(step) && is_frame(last) && !eventful_.contains(step.job);
  }

  std::size_t state() {
    std::string json = "{" + playhead_.lanes() + R"(,"running":[)";
    Comma comma;
    for (const JobId id : playhead_.machine().running())
      json.append(comma()).append(std::to_string(std::to_underlying(id)));
    return text(json + R"(],"phase":)" + json_string(playhead_.machine().phase()) + "}");
  }

  void add_steps(bool cut_off) {
    const Step* last = nullptr;
    std::size_t shown = 0;
    for (const Step& step : story_->steps) {
      playhead_.wind_through(step);
      if (last && is_dull(step, *last)) continue;
      // A run that is stopped ends on the machine as it was, and not as the stop unwound it.
      if (step.type != Step::Type::end || !last) shown = state();
      last = &step;
      const bool probed = step.type == Step::Type::call || step.type == Step::Type::statement;
      openings_.push_back(step.event);
      steps_.add(
          text(name(step.type)), step.time, step.job, step.place, step.callers,
          !step.effects.empty() || (step.type == Step::Type::fold && step.event->numbers[2] > 0),
          text(narrator_.what(step)), text_without_folder(narrator_.sentence(step)), shown,
          text(probed ? step.event->texts[0] : ""), text(probed ? step.event->texts[1] : ""));
    }
    if (last && last->type == Step::Type::end) return;
    playhead_.wind_to_end();
    const std::vector<Event>& events = story_->trace->events;
    const TimePoint time = events.empty() ? TimePoint() : events.back().time;
    steps_.add(
        text(name(Step::Type::end)), time, JobId::none, 0, 0, false, text("the end"),
        text(cut_off ? "The worker is stopped with the rest of the run." : narrator_.ending()),
        state(), text(""), text(""));
  }

  /// The last step that began at or before the event.
  [[nodiscard]] std::size_t step_of(const Event& event) const {
    const auto after = std::ranges::upper_bound(openings_, &event) - openings_.begin();
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - 1, 0));
  }

  void write_definitions(const Writer& out) {
    Table files{"name", "text"};
    for (const Story::File& file : story_->files) {
      const std::string path = path_of(file.name);
      files.add(text(path.substr(path.starts_with(folder_) ? folder_.size() : 0)), text(file.text));
    }
    files.write("files", out);
    Table places{"file", "line", "column", "function"};
    for (const Place& place : story_->places)
      places.add(place.file, place.line, place.column, text(place.function));
    places.write("places", out);
    Table stacks{"caller", "place"};
    for (const auto& [caller, place] : story_->stacks) stacks.add(caller, place);
    stacks.write("stacks", out);
  }

  void write_jobs(const Writer& out) {
    Table jobs{"id",        "kind",        "noun",    "label",   "role",    "place",
               "callee",    "cause",       "created", "due",     "started", "finished",
               "cancelled", "senderAgent", "sender",  "clamped", "indirect"};
    // The nearest cause that is shown. Ids of causes are lower, but for jobs that are listed late.
    std::unordered_map<JobId, JobId> shown;
    for (const Job& job : story_->jobs | std::views::values) {
      const auto known = shown.find(job.cause);
      const JobId cause = known == shown.end() ? job.cause : known->second;
      if (job.internal) {
        shown.emplace(job.id, cause);
        continue;
      }
      const auto sent = story_->senders.find(job.id);
      const Story::Sender sender = sent == story_->senders.end() ? Story::Sender() : sent->second;
      jobs.add(job.id, text(Narrator::kind(job)), text(Narrator::noun(job)),
               text(narrator_.label(job)), text(job.is(JobKind::microtask) ? job.role : job.kind),
               job.place, job.callee, cause, job.created, job.due, job.started, job.finished,
               job.cancelled, sender.agent, sender.job, job.clamped, job.indirect_cause);
    }
    jobs.write("jobs", out);
  }

  void write_events(const Writer& out) {
    Table writes{"step", "time", "stream", "text"};
    Table paints{"time", "step", "html"};
    Table errors{"step", "place", "text"};
    Table choices{"step", "taken", "options"};
    std::size_t unshown = 0;
    for (const Event& event : story_->trace->events) {
      if (event.type == EventType::paint)
        paints.add(event.time, step_of(event), text(event.texts[0]));
      if (event.type == EventType::error)
        errors.add(step_of(event), event.place, text_without_folder(event.texts[0]));
      if (event.type == EventType::choice)
        choices.add(step_of(event), event.numbers[1], text(event.texts[1]));
      if (event.type != EventType::output) continue;
      // The step that tells of a folded stretch comes after it.
      const std::size_t step =
          std::min(step_of(event) + (event.numbers[1] == 0 ? 0 : 1), steps_.rows() - 1);
      if (writes.rows() < most_writes)
        writes.add(
            step, event.time, event.numbers[0],
            event.numbers[0] == 2 ? text_without_folder(event.texts[0]) : text(event.texts[0]));
      else
        ++unshown;
    }
    Table findings{"kind", "place", "message", "fix", "count", "time", "duration"};
    for (const Event* event : story_->findings) {
      findings.add(text(event->texts[0]), event->place, text(event->texts[1]),
                   text(event->texts[2]), event->numbers[0], event->time,
                   TimePoint(Duration(event->numbers[1])));
    }
    Table notes{"text"};
    for (const std::string& note : story_->notes) notes.add(text_without_folder(note));
    if (unshown > 0) {
      notes.add(text(std::format("The console leaves out the script's last {}.",
                                 counted(static_cast<std::int64_t>(unshown), "write"))));
    }
    writes.write("writes", out);
    paints.write("paints", out);
    errors.write("errors", out);
    findings.write("findings", out);
    choices.write("choices", out);
    notes.write("notes", out);
  }

  const Story* story_;
  std::string_view folder_;
  Texts* texts_;
  Narrator narrator_;
  Playhead playhead_;
  std::unordered_set<JobId> eventful_;
  std::vector<const Event*> openings_;
  Table steps_{"type", "time",     "job",   "place",     "callers", "acts",
               "what", "sentence", "state", "variables", "heap"};
};

}  // namespace

void write_reel(const Story& story, std::string_view folder, const Writer& write) {
  const Header& header = story.trace->header;
  const std::string prefix = std::string(folder) + (folder.ends_with('/') ? "" : "/");
  Texts texts;
  texts("");
  write(std::format(R"({{"host":{},"schedule":{},"ending":{},"lanes":[)",
                    json_string(story.browser() ? "browser" : "node"), json_string(header.schedule),
                    json_string(story.end ? story.end->texts[0] : "broken off")));
  LaneReel(story, prefix, texts).write(write);
  for (const Story& worker : story.workers) {
    write(",");
    const auto stopped = [](const Story& lane) {
      return !lane.end || lane.end->texts[0] != "finished";
    };
    LaneReel(worker, prefix, texts).write(write, stopped(story) && stopped(worker));
  }
  write(R"(],"texts":[)");
  write(texts.json());
  write("]}");
}

}  // namespace glassloop::trace
