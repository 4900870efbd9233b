#include "trace/findings.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "trace/words.hpp"

namespace glassloop::trace {

using namespace std::chrono_literals;

namespace {

constexpr std::int64_t shortest_chain = 100;
// As many as a long task gets. A task that was stopped may not have been charged for its time yet.
constexpr int samples_of_long_task = 10;
constexpr std::size_t culprits_kept = 16;
// A timer behind a long task is late by any delay that a person could see. One behind short tasks
// is not until they add up to much more, or work split into chunks would count as a fault.
constexpr Duration late_behind_long_task = 10ms;
constexpr Duration late_behind_short_tasks = 250ms;
constexpr std::string_view input_fix =
    "A click is a task, and cannot interrupt. Yield at least every 50 ms, with `await "
    "scheduler.yield()`.";

}  // namespace

void Findings::task_started(const Job& task, TimePoint now) {
  const bool ending = task.kind == JobKind::before_exit || task.kind == JobKind::exit;
  end_busy_stretch(now, ending ? Next::sleep : Next::task);
  ++tasks_since_sleep_;
  busy_.open = true;
  busy_.task = task;
  busy_.start = now;
  busy_.microtasks = busy_.ticks = busy_.readings = 0;
  busy_.last_microtask = 0;
  busy_.blocked = {};
  if (busy_.spin_samples.total > 0) busy_.spin_samples = {};
  if (busy_.time_samples.total > 0) busy_.time_samples = {};
}

void Findings::Samples::add(Line line, std::int64_t in_job) {
  ++lines[line];
  ++total;
  in_this_job = std::exchange(job, in_job) == in_job ? in_this_job + 1 : 1;
  most_in_one_job = std::max(most_in_one_job, in_this_job);
}

bool Findings::spins(Duration length) const {
  if (busy_.readings < readings_per_sample) return false;
  constexpr std::int64_t surely_spinning = 100'000;
  return busy_.readings >= std::min<std::int64_t>(length / 2us, surely_spinning);
}

PlaceId Findings::busiest_place(Duration length) const {
  if (blocks(length)) return busy_.blocked_place;
  std::map<Line, int> lines = samples(length).lines;
  lines.erase(Line());
  if (lines.empty()) return busy_.last_microtask != 0 ? busy_.last_microtask : busy_.task.place;
  const auto [file, line] =
      std::ranges::max_element(lines, {}, &std::pair<const Line, int>::second)->first;
  return log_->place({file, line, 0, line});
}

bool Findings::end_busy_stretch(TimePoint now, Next next) {
  if (next == Next::sleep) tasks_since_sleep_ = 0;
  const Duration length = now - busy_.start - (overhead_ * busy_.microtasks);
  const bool endless = next == Next::stopped;
  const bool is_long =
      length > long_task || (endless && busy_.time_samples.total >= samples_of_long_task);
  if (!std::exchange(busy_.open, false) || !is_long) return false;

  // Many microtasks make a chain only if they, and not the task or one of them, took the time.
  const Samples& seen = samples(length);
  const bool one_job = seen.most_in_one_job > 1 && seen.most_in_one_job * 2 > seen.total;
  const bool chain = busy_.microtasks >= shortest_chain && !one_job && !blocks(length);
  if (chain && !endless && !browser_ && next != Next::task) return false;  // it kept nothing out

  const PlaceId place =
      chain && busy_.last_microtask != 0 ? busy_.last_microtask : busiest_place(length);
  const std::string what =
      chain ? report_starvation(place, length, endless) : report_long_task(place, length, endless);
  if (culprits_.size() == culprits_kept) culprits_.pop_front();
  culprits_.push_back({busy_.start, now, what, place});
  if (browser_) {
    report("dropped-frames", place,
           {.message = std::format("The page froze for {}{} and dropped about {}, because of {}.",
                                   endless ? "over " : "", in_words(length),
                                   counted(frames_in(length), "frame"), what),
            .fix = "Keep each task under a frame's 16.7 ms where you can, and yield between pieces "
                   "with `await scheduler.yield()`.",
            .size = length});
  }
  return endless;
}

std::string Findings::report_long_task(PlaceId place, Duration length, bool endless) {
  const std::string task =
      busy_.task.place == 0
          ? std::format("The {}", name(busy_.task.kind))
          : std::format("The {} from {}", name(busy_.task.kind), log_->describe(busy_.task.place));
  std::string_view doing = "computing";
  std::string fix = std::format(
      "{}plit the work into pieces of under 50 ms, with {} between them, or move it to a worker.",
      endless
          ? "Check that the loop can end: no callback can change its condition while it runs. Or s"
          : "S",
      browser_ ? "`await scheduler.yield()`" : "`await new Promise(setImmediate)`");
  if (blocks(length)) {
    doing = "blocked in `Atomics.wait`";
    fix = "Wait without blocking: `await Atomics.waitAsync(…).value`.";
  } else if (spins(length)) {
    doing = "spinning on the clock";
    fix = "Wait without blocking: `await new Promise((done) => setTimeout(done, ms))`.";
  }
  report(
      "long-task", place,
      {.message = std::format("{} {} {}, {} on {}. Nothing else can run meanwhile.", task,
                              endless ? "was still running when it was stopped after" : "ran for",
                              in_words(length), doing, log_->describe(place)),
       .fix = std::move(fix),
       .size = length});
  return std::format("the long task on {}", log_->describe(place));
}

std::string Findings::report_starvation(PlaceId place, Duration length, bool endless) {
  const bool ticks = busy_.ticks * 2 > busy_.microtasks;
  const std::string_view link = ticks ? "nextTick callback" : "microtask";
  std::string kept_out = browser_ ? "tasks and frames" : "timers and I/O";
  if (waiting_at_end_ > 0)
    kept_out += std::format(": {} never ran", counted(waiting_at_end_, "waiting job"));
  report("starvation", place,
         {.message =
              std::format("A chain of {}, queued on {}, {} {}. That queue is "
                          "emptied before anything else runs, so it kept out {}.",
                          counted(busy_.microtasks, link), log_->describe(place),
                          endless ? "had not ended after" : "ran for", in_words(length), kept_out),
          .fix = std::format("Queue the next step as a task, with {}, so that the loop can turn.",
                             browser_ ? "`setTimeout` or `scheduler.postTask`" : "`setImmediate`"),
          .size = length});
  return std::format("the chain of {}s on {}", link, log_->describe(place));
}

const Findings::Culprit* Findings::culprit_since(TimePoint due) const {
  const auto overlap = [&](const Culprit& culprit) {
    return culprit.end - std::max(culprit.start, due);
  };
  const auto worst = std::ranges::max_element(culprits_, {}, overlap);
  return worst != culprits_.end() && overlap(*worst) >= late_behind_long_task ? &*worst : nullptr;
}

// Input goes ahead of every other task, so only what was already running can hold it up.
void Findings::click_started(TimePoint due, TimePoint now) {
  const Culprit* worst = now - due > long_task ? culprit_since(due) : nullptr;
  if (!worst) return;
  report("slow-input", worst->place,
         {.message = std::format("A click at {} waited {} to be handled. It was held up by {}.",
                                 in_words(due.time_since_epoch()), in_words(now - due),
                                 worst->description),
          .fix = std::string(input_fix),
          .size = now - due});
}

void Findings::clicks_starved(std::int64_t count, TimePoint first_due, TimePoint now) {
  if (culprits_.empty()) return;
  report("slow-input", culprits_.back().place,
         {.message = std::format("{} piled up behind {}, and none was ever handled.",
                                 counted(count, "click"), culprits_.back().description),
          .fix = std::string(input_fix),
          .size = std::max(now - first_due, Duration::zero())});
}

void Findings::timer_started(PlaceId place, Milliseconds delay, TimePoint due, TimePoint now) {
  const Duration lateness = now - due;
  if (lateness < late_behind_long_task) return;
  const Culprit* worst = culprit_since(due);
  const bool behind_long_task = worst != nullptr;
  if (!behind_long_task && (lateness < late_behind_short_tasks || tasks_since_sleep_ < 2)) return;

  if (!is_worst("late-timer", place, lateness)) return;
  report(
      "late-timer", place,
      {.message = std::format(
           "The timer from {} asked for {} and fired after {}, {} late. It was held up by {}.",
           log_->describe(place), in_words(delay), in_words(delay + lateness), in_words(lateness),
           behind_long_task ? worst->description
                            : "a backlog of " + counted(tasks_since_sleep_ - 1, "shorter task")),
       .fix = behind_long_task
                  ? "A delay is only the least wait, since a timer cannot interrupt. Shorten or "
                    "split what held it up."
                  : "Queue less at once: let each piece of work schedule the next when it ends.",
       .size = lateness});
}

void Findings::unhandled_rejection(PlaceId place, const std::string& reason) {
  report("unhandled-rejection", place,
         {.message = std::format(
              "A promise was rejected with \"{}\", and had no handler when {}.",
              printable(reason, 200),
              browser_ ? "the browser looked for one" : "the microtask queue was empty"),
          .fix = "Await it inside `try`, or add `.catch(…)` before the current callback returns."});
}

void Findings::stuck_await(PlaceId place, std::int64_t count, bool exact) {
  const std::string& function = log_->at(place).function;
  report("stuck-await", place,
         {.message = std::format(
              "The loop ended while {} still waited on {}. Nothing was left that could settle the "
              "promise, so the rest of it never ran.",
              function.empty() ? "an async function" : std::format("`{}`", printable(function, 60)),
              log_->describe(place) + (exact ? "" : " or soon after it")),
          .fix = "Make sure that every path calls the promise's `resolve` or `reject`.",
          .count = count});
}

void Findings::never_exits(PlaceId place, std::string_view what, std::int64_t count) {
  std::string_view fix = "Stop scheduling the next one, or call `.unref()` on it.";
  if (what == name(JobKind::interval))
    fix = "Call `clearInterval` when it is done, or `.unref()` on it.";
  if (what.contains("port") || what.contains("server") || what.contains("watcher"))
    fix = "Call `.close()` on it when it is done, or `.unref()`.";
  if (what.contains("socket"))
    fix = "Call `.end()` or `.destroy()` on it when it is done, or `.unref()`.";
  if (what.contains("stdin")) fix = "Call `process.stdin.pause()` when it is done, or `.unref()`.";
  report("never-exits", place,
         {.message =
              std::format("The process did not exit by itself. It was kept alive by {} from {}.",
                          counted(count, what), log_->describe(place)),
          .fix = std::string(fix)});
}

void Findings::deadlock(const std::string& who_waits) {
  report("deadlock", 0,
         {.message = std::format("No thread can go on: {}.", who_waits),
          .fix = "Take locks in one order everywhere, call `Atomics.notify` after each change that "
                 "another thread waits for, or give the wait a time-out."});
  deadlocked_ = true;
}

bool Findings::end_run(TimePoint now, bool stopped, std::int64_t waiting) {
  waiting_at_end_ = waiting;
  return end_busy_stretch(now, stopped ? Next::stopped : Next::sleep);
}

Findings::Key Findings::key_of(std::string_view kind, PlaceId place) const {
  return place == 0 ? Key{kind, 0, 0} : Key{kind, log_->at(place).file, log_->at(place).line};
}

// Counts an occurrence that is no worse than one already described, which spares describing it.
bool Findings::is_worst(std::string_view kind, PlaceId place, Duration size) {
  const auto found = found_.find(key_of(kind, place));
  if (found == found_.end() || size > found->second.size + (found->second.size / 16)) return true;
  ++found->second.count;
  return false;
}

// Of several on one line, the worst is described. The first is written at once, for a run that is
// killed.
void Findings::report(std::string_view kind, PlaceId place, Finding finding) {
  if (worker_ && kind != "late-timer" && kind != "unhandled-rejection") return;
  if (deadlocked_ && kind == "never-exits") return;
  Finding& known = found_[key_of(kind, place)];
  const bool first = known.count == 0;
  finding.count = known.count + std::max<std::int64_t>(finding.count, 1);
  finding.place = first ? place : known.place;
  if (first || finding.size > known.size) {
    known = std::move(finding);
  } else {
    known.count = finding.count;
  }
  if (first) emit(kind, known);
}

void Findings::publish() {
  for (const auto& [key, finding] : found_) {
    if (finding.count > 1) emit(std::get<0>(key), finding);
  }
}

void Findings::emit(std::string_view kind, const Finding& finding) {
  log_->add({.type = EventType::finding,
             .place = finding.place,
             .numbers = {finding.count, finding.size.count()},
             .texts = {std::string(kind), finding.message, finding.fix}});
}

}  // namespace glassloop::trace
