#include "trace/outline.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <tuple>

#include "trace/narrator.hpp"
#include "trace/words.hpp"

namespace glassloop::trace {

namespace {

// A row that comes more often than this is shown only the first few times.
constexpr int most_repeats = 10;
constexpr int repeats_shown = 2;
constexpr std::size_t most_rows = 120;

Row row_of(const Narrator& narrator, const Step& step) {
  return {step.time, std::string(narrator.kind(step)), narrator.what(step),
          narrator.sentence(step)};
}

bool is_notable(const Step& step) {
  return step.type == Step::Type::start || step.type == Step::Type::end || !step.effects.empty();
}

class Outliner {
 public:
  explicit Outliner(const Story& story)
      : story_(&story), narrator_(story, Narrator::Remarks::once) {
    for (const Step& step : story.steps) {
      if (is_notable(step)) ++totals_[key_of(step)];
    }
  }

  std::vector<Row> run() {
    for (const Step& step : story_->steps) {
      const Key key = key_of(step);
      if (is_notable(step) && (totals_[key] <= most_repeats || ++shown_[key] <= repeats_shown)) {
        show(step);
      } else {
        pass_over(step, key);
      }
    }
    close_gap();
    return std::move(rows_);
  }

 private:
  using Key = std::tuple<Step::Type, PlaceId, std::string_view, Line, bool>;

  /// The steps since the last row.
  struct Gap {
    TimePoint time;
    std::map<Key, std::int64_t> hidden;  // those that would have been rows
    std::map<Key, std::int64_t> plain;
    std::int64_t folded = 0;
    PlaceId first = 0;
    PlaceId last = 0;
  };

  [[nodiscard]] Key key_of(const Step& step) const {
    if (step.job == JobId::none) return {step.type, step.place, {}, {}, false};
    const Job& job = story_->job(step.job);
    const bool clamps = std::ranges::any_of(step.effects, [&](const Event* effect) {
      return effect->type == EventType::created && story_->job(effect->job).clamped;
    });
    // Requests that differ only in their files count as the same.
    const std::string_view role =
        job.off_thread ? job.role.substr(0, job.role.find(' ')) : job.role;
    return {step.type, step.type == Step::Type::start ? 0 : step.place,
            role.empty() ? job.kind : role, line(job.place), clamps};
  }

  [[nodiscard]] Line line(PlaceId id) const {
    return {story_->place(id).file, story_->place(id).line};
  }

  void show(const Step& step) {
    close_gap();
    Row row = row_of(narrator_, step);
    // A callback's start and the first thing that it does read as one step.
    if (open_job_ != JobId::none && step.job == open_job_ && step.type != Step::Type::start &&
        step.type != Step::Type::end) {
      rows_.back().what = row.what;
      rows_.back().sentence += " " + row.sentence;
    } else {
      rows_.push_back(std::move(row));
    }
    const bool bare_start = step.type == Step::Type::start && step.effects.empty() &&
                            !story_->job(step.job).is(JobKind::script);
    open_job_ = bare_start ? step.job : JobId::none;
  }

  void widen(PlaceId place) {
    if (place == 0) return;
    if (gap_.first == 0 || line(place) < line(gap_.first)) gap_.first = place;
    if (gap_.last == 0 || line(place) > line(gap_.last)) gap_.last = place;
  }

  void pass_over(const Step& step, const Key& key) {
    const bool left_loop = gap_.folded > 0 && gap_.hidden.empty() &&
                           step.type == Step::Type::statement && line(step.place) > line(gap_.last);
    if (left_loop) close_gap();
    if (gap_.hidden.empty() && gap_.folded == 0 &&
        (gap_.plain.empty() || step.type != Step::Type::fold))
      gap_.time = step.time;
    if (step.type == Step::Type::fold) {
      const auto [last, repeats, jobs, unused] = step.event->numbers;
      gap_.folded += repeats > 0 ? repeats : jobs;
      widen(step.place);
      widen(static_cast<PlaceId>(last));
    } else if (is_notable(step)) {
      // A job that is listed late has been counted by the fold.
      if (step.type != Step::Type::start || !story_->job(step.job).listed_late) ++gap_.hidden[key];
      widen(step.place);
    } else if (step.type != Step::Type::wait) {
      ++gap_.plain[key];
    }
  }

  void close_gap() {
    const auto most = [](const std::map<Key, std::int64_t>& counts) {
      return counts.empty() ? 0 : std::ranges::max(counts | std::views::values);
    };
    if (!gap_.hidden.empty() || gap_.folded > 0) {
      const bool seen = !gap_.hidden.empty() || most(gap_.plain) <= 1;
      const std::string times =
          counted(most(seen ? gap_.hidden : gap_.plain) + gap_.folded, seen ? "more time" : "time");
      rows_.push_back({gap_.time, "repeat", times,
                       std::format("{} {} {}.", narrator_.lines(gap_.first, gap_.last),
                                   seen ? "repeats" : "runs", times)});
      open_job_ = JobId::none;
    }
    gap_ = {};
  }

  const Story* story_;
  Narrator narrator_;
  std::map<Key, int> totals_;
  std::map<Key, int> shown_;
  std::vector<Row> rows_;
  Gap gap_;
  JobId open_job_ = JobId::none;
};

}  // namespace

std::vector<Row> outline(const Story& story) { return shortened(Outliner(story).run()); }

std::vector<Row> shortened(std::vector<Row> rows) {
  if (rows.size() <= most_rows) return rows;
  const auto from = rows.begin() + (most_rows * 3 / 4);
  const auto to = rows.end() - (most_rows / 4);
  const std::string count = counted(to - from, "step");
  *from = {from->time, "…", count,
           std::format("{} are left out here. --statements gives them all.", count)};
  rows.erase(from + 1, to);
  return rows;
}

std::vector<Row> every_step(const Story& story) {
  const Narrator narrator(story);
  std::vector<Row> rows;
  rows.reserve(story.steps.size());
  for (const Step& step : story.steps) rows.push_back(row_of(narrator, step));
  return rows;
}

}  // namespace glassloop::trace
