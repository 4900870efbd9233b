// What the Chooser may do with the simulated pool. Only jobs that have a thread are ever moved, so
// every order is one that four threads, fed first in and first out, can give.
#include <algorithm>
#include <format>
#include <ranges>

#include "world/simulated/pool_queue.hpp"

namespace glassloop {

std::size_t SimulatedPool::choose(const Moment& moment, const Choice& choice,
                                  Departure& departure) {
  departure = {choice.kind, ++choices_[std::to_underlying(choice.kind)]};
  return moment.actor->loop().chooser()->choose(choice);
}

void SimulatedPool::bring_forward(std::size_t index, TimePoint time) {
  Job job = std::move(running_[index]);
  running_.erase(running_.begin() + static_cast<std::ptrdiff_t>(index));
  job.time = time;
  for (Job& other : running_) {
    other.late += std::max(time - other.time, Duration::zero());
    other.time = std::max(other.time, time);
  }
  place(std::move(job), true);
}

// Two steps that only look give the same results in either order.
void SimulatedPool::choose_order(const Moment& moment) {
  const Duration lateness = moment.actor->loop().chooser()->lateness();
  const Job& first = running_.front();
  std::vector<Option> options;
  bool matters = first.done;
  for (const Job& job : running_) {
    const Duration late = first.late + (job.time - first.time);
    if (job.time > moment.now || (!options.empty() && late > lateness)) break;
    options.push_back({job.work->words, job.time == first.time ? Duration() : late});
    matters = matters || job.work->changes();
  }
  if (options.size() < 2 || !matters) return;
  Departure departure{};
  const std::size_t chosen =
      choose(moment, {ChoiceKind::pool_order, options, first.work->words}, departure);
  if (chosen == 0) return;
  running_.front().untold.push_back(departure);
  bring_forward(chosen, running_[chosen].time);
}

bool SimulatedPool::choose_delay(const Moment& moment) {
  Job& job = running_.front();
  job.awaits_change = false;
  if (!job.owner) return false;
  const NodeLoop& loop = job.owner->loop();
  const TimePoint limit = job.time + (loop.chooser()->lateness() - job.late);
  const TimePoint alarm = loop.alarm();
  const bool alone = running_.size() == 1 && queues_ == 1 && !moment.call && loop.quiet() &&
                     !job.owner->has_reports() && alarm >= limit;
  if (alone || limit <= job.time) return false;

  // Letting pass only jobs that have just let this one pass gives an order that has been had.
  const bool calm = queues_ == 1 && !moment.call && loop.quiet() && !job.owner->has_reports();
  const bool circles = calm && std::ranges::all_of(running_ | std::views::drop(1), &Job::gave_way);
  const auto is_redundant = [&](TimePoint time) {
    return circles && time < alarm &&
           (alarm >= limit || job.gave_way || time <= moment.now + latency);
  };

  std::vector<Option> options{{"on time"}};
  std::vector<TimePoint> times{job.time};
  const auto offer = [&](std::string_view label, TimePoint time) {
    if (time > limit || std::ranges::contains(times, time)) return false;
    options.push_back({label, job.late + (time - job.time), time == limit, is_redundant(time)});
    times.push_back(time);
    return true;
  };
  offer("after everything else", limit);
  // It takes two delays to put a reader between the steps of a write, but only this one.
  constexpr std::size_t after_change = 2;
  if (!job.done) {
    options.push_back({"just after the next change to the disk", options.back().delay, true,
                       is_redundant(limit)});
    times.push_back(limit);
  }
  offer("a moment later", moment.now + latency);
  const bool timer_ahead = alarm < limit && alarm > moment.now + (2 * latency);
  if (timer_ahead) offer("before the next timer", moment.now + ((alarm - moment.now) / 2));
  const bool past_timer = timer_ahead && offer("after the next timer", alarm + latency);

  const ChoiceKind kind = job.done ? ChoiceKind::pool_report : ChoiceKind::pool_effect;
  const std::string subject = job.step.empty() || job.work->words.empty()
                                  ? job.work->words
                                  : std::format("the {} in {}", job.step, job.work->words);
  Departure departure{};
  const std::size_t chosen = choose(moment, {kind, options, subject}, departure);
  if (chosen == 0) return false;

  job.untold.push_back(departure);
  job.gave_way = calm && times[chosen] < alarm;
  job.late = options[chosen].delay;
  job.time = times[chosen];
  job.awaits_change = !job.done && chosen == after_change;
  job.alarm = alarm < job.time && (past_timer || options[chosen].holds) ? alarm : never;
  Job delayed = std::move(job);
  running_.erase(running_.begin());
  place(std::move(delayed), false);
  return true;
}

// A poll that would find nothing else to do goes on to sleep, and misses nothing by that.
bool SimulatedPool::choose_early(const Moment& moment) {
  const NodeLoop& loop = moment.actor->loop();
  if (!moment.call && loop.quiet() && !moment.actor->has_reports() && loop.alarm() > moment.now)
    return false;
  std::vector<Option> options{{"not yet"}};
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < running_.size(); ++index) {
    const Job& job = running_[index];
    const bool unrelated = moment.call && !moment.call->changes() && !job.work->changes();
    if (job.late > Duration() || (unrelated && waiting_.empty())) continue;
    options.push_back({job.work->words});
    indices.push_back(index);
  }
  if (indices.empty()) return false;
  const std::string_view subject = moment.call ? std::string_view(moment.call->words) : "this poll";
  Departure departure{};
  const std::size_t chosen = choose(moment, {ChoiceKind::pool_early, options, subject}, departure);
  if (chosen == 0) return false;
  if (moment.actor->wants_words()) {
    loop.chooser()->told(
        departure.kind, departure.nth,
        moment.call ? std::format("{} takes effect before {}", options[chosen].label, subject)
                    : std::format("{} finishes early", options[chosen].label));
  }
  bring_forward(indices[chosen - 1], moment.now);
  return true;
}

// The last change is the likeliest to matter, and failing that the last thing to finish.
void SimulatedPool::note_passing(const Work& work, bool changed) {
  for (Job& job : running_) {
    if (job.untold.empty() || job.work.get() == &work || (job.passed_by_change && !changed))
      continue;
    job.passed_by = work.words;
    if (work.words == job.work->words && work.words.starts_with("the "))
      job.passed_by.replace(0, 3, "another");
    job.passed_by_change = changed;
  }
}

void SimulatedPool::tell(const Moment& moment, Job& job) {
  if (job.untold.empty()) return;
  if (moment.actor->wants_words()) {
    std::string words = job.done ? std::format("{} finishes", job.work->words)
                                 : std::format("{} takes effect", job.work->words);
    if (!job.step.empty()) words = std::format("the {} in {}", job.step, words);
    if (job.alarm < job.time) job.passed_by += job.passed_by.empty() ? "a timer" : " and a timer";
    words += job.passed_by.empty() ? " later than usual" : " after " + job.passed_by;
    for (const auto [kind, nth] : job.untold)
      moment.actor->loop().chooser()->told(kind, nth, words);
  }
  job.untold.clear();
  job.alarm = never;
  job.passed_by.clear();
  job.passed_by_change = false;
}

}  // namespace glassloop
