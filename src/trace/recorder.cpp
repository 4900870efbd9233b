#include "trace/recorder.hpp"

#include <algorithm>
#include <format>

#include "trace/words.hpp"

namespace glassloop::trace {

using namespace std::chrono_literals;

namespace {

// A look at the stack takes microseconds, many times what a job does, so looks are rationed. A
// simulated run earns them by reaching statements that are listed, and a real one as time passes.
constexpr std::int64_t looks_per_statement = 20;
constexpr std::int64_t looks_per_tick = 50;

constexpr Duration microtask_overhead = 300ns;

constexpr std::uint64_t most_events = 4'000'000;
constexpr std::size_t most_labels = 100'000;
constexpr std::size_t most_output = std::size_t{32} << 20;
constexpr std::size_t output_overhead = 100;  // so that many short lines reach the limit too

// What is rationed by line, besides the kinds of job.
constexpr std::uint8_t output_kind = 0xFF;
constexpr std::uint8_t error_kind = 0xFE;
constexpr std::uint8_t long_kind = 0xFD;
constexpr std::uint8_t wanted_kind = 0xFC;
constexpr std::uint8_t sent_kind = 0xFB;

bool is_micro(JobKind kind) { return kind == JobKind::microtask || kind == JobKind::tick; }

bool is_timer(JobKind kind) { return kind == JobKind::timeout || kind == JobKind::interval; }

}  // namespace

Recorder::Recorder(const World& world, EventSink& sink, const Options& options)
    : log_(world, sink),
      options_(options),
      findings_(log_, options.browser, options.simulated ? 0ns : microtask_overhead) {}

bool Recorder::afford_look() {
  if (looks_left_ == 0) return false;
  --looks_left_;
  return true;
}

void Recorder::time_passed(int ticks) {
  if (!options_.simulated)
    looks_left_ = std::min(looks_left_ + (ticks * looks_per_tick), most_looks);
}

PlaceId Recorder::locate() {
  looked_ = view_ && afford_look();
  if (!looked_) return last_place_;
  const PlaceId place = view_->locate();
  if (place != 0) return last_place_ = place;
  // What the host or the engine does by itself belongs to the job that it is part of.
  return running_.empty() ? 0 : running_.back().record->place;
}

bool Recorder::earns_listing(std::uint8_t kind, PlaceId place) {
  if (!options_.simulated) return afford_look();
  std::int32_t& count = listings_[(std::uint64_t{place} << 8U) | kind];
  const bool frame = kind == std::to_underlying(JobKind::rendering);
  if (full_ || count >= std::max(options_.repeats, frame ? options_.frames : 0)) return false;
  ++count;
  return true;
}

Recorder::Mark Recorder::here() const {
  // In a stretch of folded jobs the time is that of the task, since reading it would cost more.
  Mark mark{
      {log_.order(), options_.simulated ? log_.now() : task_start_}, JobId::none, last_place_};
  if (running_.empty()) return mark;
  const auto& [id, record, start] = running_.back();
  mark.cause = record->listed ? id : record->cause;
  if (record->listed) mark.date.time = log_.now();
  return mark;
}

void Recorder::add(Event&& event) {
  write_fold();
  log_.add(std::move(event));
  if (!full_ && options_.simulated && log_.order() >= most_events) {
    full_ = true;
    note(std::format("The trace reached {} events. From here on everything is folded.",
                     with_commas(most_events)));
  }
  if (view_) view_->mark();
}

void Recorder::write_fold() {
  Folded folded = view_ ? view_->take_folded_statements() : Folded();
  if (folded.repeats > 0 || folded_jobs_ > 0) {
    if (folded.first == 0) folded.first = folded.last = folded_place_;
    log_.add({.type = EventType::fold,
              .place = folded.first,
              .numbers = {folded.last, folded.repeats, std::exchange(folded_jobs_, 0)}});
  }
  if (unlisted_ == unlisted_written_) return;
  for (std::size_t lane = 0; lane < waiting_lane; ++lane) {
    if (unlisted_[lane] == unlisted_written_[lane]) continue;
    log_.add({.type = EventType::unlisted,
              .numbers = {unlisted_[lane]},
              .texts = {std::string(lane == counting_lane ? counting
                                                          : name(static_cast<Source>(lane)))}});
  }
  unlisted_written_ = unlisted_;
}

void Recorder::move(Record& record, std::size_t lane) {
  if (!record.listed) {
    --unlisted_[record.lane];
    ++unlisted_[lane];
    unlisted_[waiting_lane] = 0;
  }
  record.lane = static_cast<std::uint8_t>(lane);
}

void Recorder::expect_microtask(const char* role, PlaceId place, const Mark& queued_after) {
  next_role_ = role;
  next_place_ = place;
  next_mark_ = queued_after;
}

void Recorder::created(const NewJob& job) {
  Record& record = live_.add(job.id);
  record.kind = job.kind;
  record.deadline = job.deadline;
  record.next_beat = job.next_beat;
  record.off_thread = job.label.off_thread;
  if (job.kind == JobKind::microtask) {
    microtask_created(job.id, record);
    return;
  }

  if (!job.label.noun.empty() && labels_.size() < most_labels)
    record.role = labels_.emplace(job.label.noun).first->c_str();
  const bool counts = job.deadline != never;
  const TimePoint now =
      counts || options_.simulated ? log_.now() : task_start_;  // before a slow look
  // A frame is queued from outside, whatever happens to be running.
  const Record* cause = job.kind == JobKind::rendering ? nullptr : live_.find(job.cause);
  const bool made_by_script = cause && !job.next_beat;
  if (cause) record.place = made_by_script ? locate() : cause->place;
  if (record.place == 0) record.place = std::to_underlying(job.label.whence);
  record.listed =
      (looked_ || !made_by_script) && earns_listing(std::to_underlying(job.kind), record.place);
  if (record.listed && made_by_script) list_running();
  if (cause) record.cause = cause->listed ? job.cause : cause->cause;
  record.indirect = cause && !cause->listed;

  record.created = {log_.order(), now};
  if (counts) {
    last_timer_ = {job.id, jobs_started_};
    const auto delay = std::chrono::ceil<Milliseconds>(job.deadline - record.created.time).count();
    record.delay = cause && job.next_beat
                       ? cause->delay
                       : static_cast<std::int32_t>(std::clamp<std::int64_t>(delay, 0, INT32_MAX));
    move(record, counting_lane);
  }
  if (job.kind != JobKind::tick) ++waiting_;
  if (record.listed) write_creation(job.id, record, {}, false);
}

void Recorder::microtask_created(JobId id, Record& record) {
  record.role = next_role_;
  record.place = next_place_;
  record.created = next_mark_.date;
  record.cause = next_mark_.cause;
  record.listed = earns_listing(std::to_underlying(record.kind), record.place);
  if (record.listed) write_creation(id, record, record.created, false);
}

// An empty date means now.
void Recorder::write_creation(JobId id, const Record& record, const Date& date, bool late) {
  Event event{
      .type = EventType::created,
      .job = id,
      .place = record.place,
      .numbers = {static_cast<std::int64_t>(record.cause),
                  record.deadline == never ? 0 : record.deadline.time_since_epoch().count(),
                  record.delay,
                  (late ? listed_late : 0) | (record.indirect ? indirect_cause : 0) |
                      (record.next_beat ? next_beat : 0) | (record.off_thread ? off_thread : 0)},
      .texts = {std::string(name(record.kind)), record.role ? record.role : ""}};
  if (date.order == 0) {
    add(std::move(event));
  } else {
    log_.add_at(date, std::move(event));
  }
}

void Recorder::list_late(JobId id, Record& record) {
  record.listed = true;
  write_creation(id, record, record.created, true);
  if (record.clamped) log_.add_at(record.created, {.type = EventType::clamped, .job = id});
  if (record.queued.order == 0) return;
  if (record.deadline != never) log_.add_at(record.queued, {.type = EventType::due, .job = id});
  log_.add_at(record.queued,
              {.type = EventType::queued, .job = id, .texts = {std::string(name(record.source))}});
}

void Recorder::list_running() {
  for (const Running& job : running_) {
    if (job.record->listed) continue;
    folded_jobs_ = std::max<std::int64_t>(folded_jobs_ - 1, 0);
    list_late(job.id, *job.record);
    write_start(job);
  }
}

void Recorder::write_start(const Running& job) {
  if (!std::exchange(phase_written_, true))
    add({.type = EventType::phase, .texts = {std::string(name(phase_))}});
  add({.type = EventType::started,
       .job = job.id,
       .numbers = {job.start == never ? 0 : (log_.now() - job.start).count()}});
}

void Recorder::clamped(JobId job) {
  Record& record = *live_.find(job);
  record.clamped = true;
  record.delay = 4;
  if (record.listed) add({.type = EventType::clamped, .job = job});
}

void Recorder::due(JobId job) {
  if (live_.find(job)->listed) add({.type = EventType::due, .job = job});
}

void Recorder::queued(JobId job, Source source) {
  Record& record = *live_.find(job);
  move(record, std::to_underlying(source));
  record.source = source;
  const bool dated_back = record.kind == JobKind::microtask;
  record.queued = dated_back || record.deadline == never
                      ? record.created
                      : Date{log_.order(), std::max(task_start_, record.deadline)};
  if (!dated_back) record.queued.order = log_.order();
  if (!record.listed) return;
  Event event{.type = EventType::queued, .job = job, .texts = {std::string(name(source))}};
  if (dated_back) {
    log_.add_at(record.queued, std::move(event));
  } else {
    add(std::move(event));
  }
}

void Recorder::started(JobId job) {
  Record& record = *live_.find(job);
  move(record, waiting_lane);
  if (!is_micro(record.kind)) --waiting_;
  ++jobs_started_;
  const Findings::Job summary{record.kind, record.place};
  const bool task = running_.empty() && !is_micro(record.kind);
  if (task) {
    task_start_ = log_.now();
    last_task_ = summary;
    findings_.task_started(summary, task_start_);
    const TimePoint due = record.deadline == never ? record.created.time : record.deadline;
    if (record.kind == JobKind::input) findings_.click_started(due, task_start_);
    if (is_timer(record.kind))
      findings_.timer_started(record.place, Milliseconds(record.delay), due, task_start_);
  } else if (is_micro(record.kind)) {
    findings_.microtask_started(summary);
  }

  if (record.listed) list_running();
  running_.push_back({job, &record, task ? task_start_ : never});
  if (record.listed) {
    write_start({job, &record, never});
    return;
  }
  ++folded_jobs_;
  if (record.place != 0) folded_place_ = record.place;
  if (view_ && options_.simulated) view_->mark();
}

void Recorder::finished(JobId job, Completion completion) {
  const Running& self = running_.back();
  // The clock has caught up by now if it is virtual. A real one is not worth reading for this.
  if (options_.simulated && !full_ && self.start != never &&
      log_.now() - self.start > Findings::long_task &&
      earns_listing(long_kind, self.record->place)) {
    list_running();
  }
  const bool listed = self.record->listed;
  if (listed) write_fold();
  running_.pop_back();
  live_.erase(job);
  if (listed)
    add({.type = EventType::finished,
         .job = job,
         .numbers = {completion == Completion::threw ? 1 : 0}});
}

void Recorder::cancelled(JobId job) {
  Record& record = *live_.find(job);
  move(record, waiting_lane);
  if (!is_micro(record.kind)) --waiting_;
  if (record.listed) {
    const PlaceId place = running_.empty() ? 0 : locate();
    list_running();
    add({.type = EventType::cancelled, .job = job, .place = place});
  }
  live_.erase(job);
}

// Node's phases are written only when a listed job runs in one, and a frame's stages if it is
// listed.
void Recorder::entered(Phase phase) {
  phase_ = phase;
  phase_written_ = options_.browser;
  if (options_.browser && !running_.empty() && running_.front().record->listed) {
    add({.type = EventType::phase, .texts = {std::string(name(phase))}});
  }
}

void Recorder::sleeping(TimePoint deadline) {
  findings_.sleeping(log_.now());
  if (folded_jobs_ == 0 && !full_) {
    add({.type = EventType::sleep,
         .numbers = {deadline == never ? 0 : deadline.time_since_epoch().count()}});
  }
  log_.flush();
}

void Recorder::statement(Event&& event) {
  last_place_ = event.place;
  looks_left_ = std::min(looks_left_ + looks_per_statement, most_looks);
  list_running();
  add(std::move(event));
}

void Recorder::output(Output::Stream stream, std::string_view text) {
  output_bytes_ += text.size() + output_overhead;
  if (options_.simulated && output_bytes_ > most_output) {
    ++output_dropped_;
    return;
  }
  const PlaceId place = locate();
  const bool wanted =
      !options_.wanted_output.empty() && text.contains(options_.wanted_output) &&
      earns_listing(wanted_kind, text.size() == options_.wanted_output.size() + 1 ? 1 : 0);
  const bool listed = wanted || (looked_ && earns_listing(output_kind, place));
  Event event{.type = EventType::output,
              .place = place,
              .numbers = {std::to_underlying(stream), listed ? 0 : 1},
              .texts = {std::string(text)}};
  if (!listed) {
    log_.add(std::move(event));
    return;
  }
  list_running();
  add(std::move(event));
}

void Recorder::error(bool rejected, const std::string& text, PlaceId place) {
  if (rejected) findings_.unhandled_rejection(place, text);
  if (!earns_listing(error_kind, place)) return;
  list_running();
  add({.type = EventType::error, .place = place, .numbers = {rejected ? 1 : 0}, .texts = {text}});
}

void Recorder::message(EventType type, std::int64_t id) {
  if (running_.empty()) return;
  PlaceId place = 0;
  if (type == EventType::sent) {
    place = locate();
    if (!looked_ || !earns_listing(sent_kind, place)) return;
    list_running();
  }
  const Running& job = running_.back();
  if (job.record->listed) add({.type = type, .job = job.id, .place = place, .numbers = {id}});
}

void Recorder::painted(std::string html) {
  if (!running_.empty() && running_.front().record->listed)
    add({.type = EventType::paint, .texts = {std::move(html)}});
}

void Recorder::report_holders(const Loop& loop) {
  std::map<std::pair<PlaceId, std::string_view>, std::int64_t> holders;
  for (const auto& [id, kind] : loop.holding_jobs()) {
    if (const Record* record = live_.find(id)) ++holders[{record->place, name(kind)}];
  }
  for (const auto& [reason, whence] : loop.reasons())
    ++holders[{std::to_underlying(whence), reason}];
  // A chain that was stopped between two links has nothing waiting.
  if (holders.empty() && last_task_.place != 0)
    holders[{last_task_.place, name(last_task_.kind)}] = 1;
  for (const auto& [holder, count] : holders)
    findings_.never_exits(holder.first, holder.second, count);
}

void Recorder::close(const Loop& loop, bool stopped) {
  write_fold();
  const bool blocked = findings_.end_run(log_.now(), stopped, waiting_);
  if (stopped && !blocked && !options_.browser) report_holders(loop);
  if (!blocked) return;
  std::int64_t clicks = 0;
  TimePoint first_due = never;
  for (const auto& [id, kind] : loop.holding_jobs()) {
    const Record* click = kind == JobKind::input ? live_.find(id) : nullptr;
    if (!click || click->deadline > log_.now()) continue;
    ++clicks;
    first_due = std::min(first_due, click->deadline);
  }
  if (clicks > 0) findings_.clicks_starved(clicks, first_due, log_.now());
}

void Recorder::end(std::string cause, int status, std::string message) {
  findings_.publish();
  if (output_dropped_ > 0) {
    note(std::format("The script printed more than a trace keeps. Its last {} left out.",
                     counted(output_dropped_, "write") + (output_dropped_ == 1 ? " is" : " are")));
  }
  log_.add({.type = EventType::end,
            .numbers = {status},
            .texts = {std::move(cause), std::move(message)}});
  log_.flush();
}

}  // namespace glassloop::trace
