#include "explore/witness.hpp"

#include <algorithm>
#include <format>

#include "hosts/runtime.hpp"

namespace glassloop::explore {

namespace {

constexpr std::size_t most_steps = 20'000;

std::string ordinal(std::uint32_t number) {
  constexpr std::array<std::string_view, 4> endings{"th", "st", "nd", "rd"};
  const std::uint32_t last = number / 10 % 10 == 1 ? 0 : number % 10;
  return std::format("{}{} ", number, endings.at(last < endings.size() ? last : 0));
}

std::string name_of(const Step& step, const Steps& run) {
  const bool several = step.nth > 1 || std::ranges::contains(run, Step{step.words, 2});
  return std::format("the {}{}", several ? ordinal(step.nth) : "", step.words);
}

}  // namespace

std::string Witness::describe(const NewJob& job) const {
  std::string words(job.label.noun.empty() ? name(job.kind) : job.label.noun);
  if (job.kind == JobKind::timeout || job.kind == JobKind::interval) {
    const Duration delay = job.deadline == never ? Duration() : job.deadline - world_->now();
    words = std::format("{} ms {}", std::chrono::ceil<Milliseconds>(delay).count(),
                        job.kind == JobKind::timeout ? "timer" : "interval");
  }
  const std::string line = job.label.whence == Whence::unknown
                               ? current_line()
                               : lines_[std::to_underlying(job.label.whence)];
  if (!line.empty()) words += " on " + line;
  return agent_ == 0 ? words : std::format("{} in worker {}", words, agent_);
}

void Witness::created(const NewJob& job) {
  using enum JobKind;
  constexpr std::array unlisted{tick, microtask, rendering, engine, before_exit, exit};
  if (std::ranges::contains(unlisted, job.kind) || steps_->size() >= most_steps) return;
  // A browser sets the next beat before this one starts, and Node after.
  const auto beat = job.next_beat ? waiting_.find(job.cause) : waiting_.end();
  std::string words = job.next_beat ? last_started_ : describe(job);
  if (beat != waiting_.end()) words = beat->second.words;
  const std::uint32_t nth = ++counts_[words];
  waiting_[job.id] = {std::move(words), nth};
}

void Witness::started(JobId job) {
  auto entry = waiting_.extract(job);
  if (!entry) return;
  last_started_ = entry.mapped().words;
  steps_->push_back(std::move(entry.mapped()));
}

Whence Witness::where() {
  if (lines_.size() >= most_steps) return Whence::unknown;
  lines_.push_back(current_line());
  return static_cast<Whence>(lines_.size() - 1);
}

std::string first_overtaking(const Steps& usual, const Steps& other) {
  const auto [passed, passer] = std::ranges::mismatch(usual, other);
  if (passed == usual.end() || passer == other.end()) return {};
  return std::format("{} runs before {}", name_of(*passer, other), name_of(*passed, usual));
}

}  // namespace glassloop::explore
