#include "trace/narrator.hpp"

#include <bit>
#include <format>

#include "hosts/runtime.hpp"
#include "trace/lanes.hpp"
#include "trace/words.hpp"

namespace glassloop::trace {

using namespace std::chrono_literals;

namespace {

constexpr std::size_t longest_quote = 60;
constexpr std::size_t effects_told = 3;

std::string with_article(const std::string& noun) {
  const bool vowel = std::string_view("aeiou8").contains(noun.front()) ||
                     noun.starts_with("HTTP") || noun.starts_with("11 ") || noun.starts_with("18 ");
  return (vowel ? "an " : "a ") + noun;
}

std::string quote(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  return std::format("\"{}\"", printable(text, longest_quote));
}

// The rule by which a task of this kind gets its turn.
std::string_view rule_for_task(const Job& job, bool browser) {
  if (job.is(JobKind::immediate))
    return "Immediates run in the check phase, just after poll, in the order they were set.";
  if (job.is(JobKind::close)) return "Close callbacks come last in a turn, after the immediates.";
  if (job.queue == name(Source::pending))
    return "A result that was known at once waits for the pending phase, on either side of poll.";
  if (job.is(JobKind::before_exit))
    return "Nothing keeps the loop alive, but work that a listener adds will revive it.";
  if (job.is(JobKind::exit))
    return "The loop has ended. Of what a listener queues, only microtasks will run.";
  if (job.is(JobKind::animation_frame))
    return "Frame callbacks run just before the page is drawn, with no task between them.";
  if (job.is(JobKind::input)) return "Input goes ahead of other tasks, but cannot interrupt one.";
  if (job.is(JobKind::idle_callback)) {
    return job.queue == name(Source::idle) ? "No task is runnable, so the browser is idle."
                                           : "Its time-out came before any idle period.";
  }
  if (job.queue == name(Source::continuation))
    return "A continuation goes ahead of the other tasks of its priority.";
  if (job.is(JobKind::scheduler_task))
    return "It is the oldest task of the highest priority that is waiting.";
  return browser ? "The stack and the microtask queue are empty, and it is the next task."
                 : "Messages and I/O results arrive in the poll phase.";
}

}  // namespace

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string Narrator::remark(std::string_view text) const {
  const bool wanted = !text.empty() && (remarks_ == Remarks::always || made_.insert(text).second);
  return wanted ? std::format(" {}", text) : "";
}

std::string Narrator::function_at(PlaceId place, std::string_view otherwise) const {
  const std::string& function = story_->place(place).function;
  return function.empty() ? std::string(otherwise)
                          : std::format("`{}`", printable(function, longest_quote));
}

std::string Narrator::noun(const Job& job) {
  if (job.is(JobKind::timeout)) return in_words(job.delay) + " timer";
  if (job.is(JobKind::interval)) return in_words(job.delay) + " interval";
  if (job.is(JobKind::tick)) return "nextTick callback";
  if (job.queue == name(Source::continuation)) return "scheduler.yield() continuation";
  if (job.is(JobKind::event)) return "event";
  if (job.is(JobKind::module) && job.queue == name(Source::networking)) return "fetched script";
  if (!job.is_micro() && !job.role.empty()) return printable(job.role, longest_quote);
  return job.kind.empty() ? "job" : printable(job.kind, longest_quote);
}

std::string Narrator::microtask_action(const Job& job) const {
  const std::string line = story_->line_of(job.place);
  if (job.role == role::module)
    return job.place == 0 ? "runs the module's body" : "runs the module imported on " + line;
  if (job.place == 0) return "takes a step inside the host";
  if (job.role == role::await)
    return std::format("resumes {} after {}", function_at(job.place, "the async code"), line);
  if (job.role == role::mutation) return "tells mutation observers of the changes since " + line;
  if (job.role == role::callback)
    return std::format("runs {}", callback(job, "the queueMicrotask callback"));
  if (job.role == role::thenable)
    return std::format("calls `then` on the promise or thenable from {}, to adopt its result",
                       line);
  const bool ran_nothing = story_->trace->header.statements && job.started && !job.acted;
  if (job.callee == 0 && (job.role == role::built_in || ran_nothing)) {
    return std::format("passes a result on for the promise from {}", line);
  }
  return std::format("runs {}", callback(job, "the promise callback"));
}

std::string Narrator::callback(const Job& job, std::string_view unnamed) const {
  const std::string name = function_at(job.callee, "");
  if (name.empty()) return std::format("{} from {}", unnamed, story_->line_of(job.place));
  return std::format("{}, as {} asked", name, story_->line_of(job.place));
}

std::string Narrator::label(const Job& job) const {
  if (job.is(JobKind::microtask)) return microtask_action(job);
  if (const auto found = story_->senders.find(job.id);
      found != story_->senders.end() && job.is(JobKind::message)) {
    const Story::Sender& sender = found->second;
    return std::format("message from {} ({}, at {})", agent_in_words(*story_, sender.agent),
                       line_in_words(sender.line, sender.file),
                       in_words(sender.time.time_since_epoch()));
  }
  return job.place == 0 ? noun(job)
                        : std::format("{} from {}", noun(job), story_->line_of(job.place));
}

std::string_view Narrator::kind(const Step& step) const {
  if (step.type == Step::Type::wait) return "wait";
  if (step.type == Step::Type::fold) return "repeat";
  if (step.type == Step::Type::end) return "end";
  return step.job == JobId::none ? "loop" : kind(story_->job(step.job));
}

std::string_view Narrator::kind(const Job& job) {
  if (job.is_timer()) return "timer";
  if (job.is(JobKind::animation_frame) || job.is(JobKind::rendering)) return "frame";
  if (job.is(JobKind::before_exit) || job.is(JobKind::exit)) return "exit";
  if (job.is(JobKind::idle_callback)) return "idle";
  for (const JobKind known : {JobKind::script, JobKind::microtask, JobKind::tick,
                              JobKind::immediate, JobKind::message, JobKind::input}) {
    if (job.is(known)) return name(known);
  }
  return "task";
}

std::string Narrator::making(const Job& job) const {
  if (job.is(JobKind::microtask)) return "queues a microtask that " + microtask_action(job);
  std::string_view verb = job.off_thread ? "starts" : "queues";
  if (job.is_timer() || job.is(JobKind::immediate)) verb = "sets";
  if (job.is(JobKind::animation_frame) || job.is(JobKind::idle_callback)) verb = "requests";
  if (job.is(JobKind::message) || job.is(JobKind::scheduler_task)) verb = "posts";
  return std::format("{} {}", verb, with_article(noun(job)));
}

std::string_view Narrator::rule_for_new(const Job& job) const {
  if (job.clamped)
    return "It asked for less, but from the seventh nested timer on a browser waits at least 4 ms.";
  if (job.is_timer() && !job.due)
    return "Its callback joins the task queue at once, and must wait its turn.";
  if (job.is_timer() && !story_->browser() && job.delay == 1ms)
    return "Node has no shorter one. It counts while the script goes on.";
  if (job.is_timer())
    return "It counts while the script goes on, and is in no queue until it is due.";
  if (job.off_thread) return "One of the pool's four threads does it while the script goes on.";
  if (job.is_micro()) return "It waits until the stack is empty.";
  if (job.is(JobKind::immediate)) return "It waits for the check phase.";
  if (job.is(JobKind::animation_frame)) return "It waits for the next frame.";
  return job.is(JobKind::idle_callback) ? "It waits until there is nothing else to do." : "";
}

std::string Narrator::effect(const Event& event, bool brief) const {
  if (event.type == EventType::output) {
    return std::format("prints {}{}", quote(event.texts[0]),
                       event.numbers[0] == 2 && !brief ? " to standard error" : "");
  }
  if (event.type == EventType::error) {
    const bool rejection = event.numbers[0] != 0;
    if (brief) return rejection ? "unhandled rejection" : "uncaught error";
    if (rejection)
      return std::format("reports {} as an unhandled rejection", quote(event.texts[0]));
    return std::format("throws {}, which nothing catches", quote(event.texts[0]));
  }
  if (event.type == EventType::sent) {
    const auto to = story_->receivers.find(event.numbers[0]);
    if (brief || to == story_->receivers.end()) return "posts a message";
    return "posts a message to " + agent_in_words(*story_, to->second);
  }
  const Job& job = story_->job(event.job);
  if (event.type == EventType::cancelled) return "cancels the " + (brief ? noun(job) : label(job));
  if (brief && job.is_micro()) return std::format("queues a {}", job.kind);
  return brief && job.is(JobKind::animation_frame) ? "requests a frame" : making(job);
}

std::string Narrator::effects(const Step& step) const {
  const std::size_t count = step.effects.size();
  const std::size_t told = std::min(count, effects_told);
  std::string text = step.place == 0 || step.type == Step::Type::start
                         ? "It"
                         : capitalised(story_->line_of(step.place));
  if (step.job == JobId::none) text = story_->browser() ? "The browser" : "Node";
  for (std::size_t i = 0; i < told; ++i) {
    if (i > 0) text += i + 1 == count ? " and" : ",";
    text += " " + effect(*step.effects[i], false);
  }
  if (count > told)
    text +=
        std::format(" and does {}", counted(static_cast<std::int64_t>(count - told), "more thing"));
  text += '.';
  if (const Event& first = *step.effects.front(); count == 1 && first.type == EventType::created) {
    text += remark(rule_for_new(story_->job(first.job)));
  }
  return text;
}

std::string Narrator::why_micro_starts(const Step& step) const {
  const Job& job = story_->job(step.job);
  const bool after_micro = step.follows != JobId::none && story_->job(step.follows).is_micro();
  const bool after_tick = after_micro && story_->job(step.follows).is(JobKind::tick);
  if (job.is(JobKind::tick)) {
    if (after_tick)
      return std::format("The next in the nextTick queue is the callback from {}.",
                         story_->line_of(job.place));
    return std::format("{}, so the {} runs.",
                       after_micro ? "The microtask queue is empty, and Node goes back to its ticks"
                                   : "The stack is empty, and Node runs ticks before microtasks",
                       label(job));
  }
  if (job.role == role::module) {
    return std::format(
        "A microtask {}, which is why a module's promise callbacks come before its ticks.",
        microtask_action(job));
  }
  if (after_tick)
    return std::format("No tick is left, so microtasks run. The first {}.", microtask_action(job));
  if (after_micro)
    return std::format("The next microtask {}.{}", microtask_action(job),
                       remark("They run until none is left."));
  return std::format("The stack is empty, so microtasks run before any task. The first {}.",
                     microtask_action(job));
}

std::string Narrator::why_timer_starts(const Step& step) const {
  const Job& job = story_->job(step.job);
  const Duration lateness = step.time - job.due.value_or(job.created);
  if (lateness >= 5ms) {
    return std::format(
        "The {} runs {} late: a timer cannot interrupt, and the loop was busy when it fell due.",
        label(job), in_words(lateness));
  }
  if (!story_->browser())
    return std::format("The {} is due, so the timers phase runs it.", label(job));
  return std::format("No microtask is left, so the loop takes the next task: the {}.", label(job));
}

std::string Narrator::why_it_starts(const Step& step) const {
  const Job& job = story_->job(step.job);
  if (job.is_micro()) return why_micro_starts(step);
  if (job.is(JobKind::script) && story_->browser() && story_->trace->agent == 0 &&
      is_page(story_->trace->header.script))
    return "The browser parses the page, and runs each inline script as it comes to it.";
  if (job.is(JobKind::script))
    return "The script runs first, to its end. Nothing can interrupt it.";
  std::string text =
      step.slept >= 2ms ? std::format("The loop has slept for {}. ", in_words(step.slept)) : "";
  const Duration lateness = step.time - job.due.value_or(step.time);
  if (job.is(JobKind::rendering)) {
    text += lateness < frame_interval
                ? "The browser draws a frame."
                : std::format("The browser draws a frame {} late, and has dropped about {}.",
                              in_words(lateness), with_commas(frames_in(lateness)));
    text +=
        remark("It can draw only between tasks: frame callbacks, then style, layout and paint.");
  } else if (job.is(JobKind::input) && lateness >= 5ms) {
    text += std::format("The click is handled after waiting {}.{}", in_words(lateness),
                        remark(rule_for_task(job, true)));
  } else if (job.off_thread) {
    text += std::format("The {} has finished, so the poll phase runs its callback.{}", label(job),
                        remark("Results come in the order that the pool finishes them."));
  } else if (job.is_timer()) {
    text += why_timer_starts(step);
  } else {
    text +=
        std::format("The {} runs.{}", label(job), remark(rule_for_task(job, story_->browser())));
  }
  if (step.rival != JobId::none) {
    std::string_view reason = "depending on when the clock's millisecond ticks over";
    if (job.off_thread) reason = "if the pool takes longer over this one";
    if (story_->browser()) reason = "since a page cannot know when frames and idle periods fall";
    text += std::format(" This order is only the likeliest: the {} can come first, {}.",
                        label(story_->job(step.rival)), reason);
  }
  return text;
}

std::string Narrator::lines(PlaceId first, PlaceId last) const {
  const Place& from = story_->place(first);
  const Place& to = story_->place(last);
  if (first == 0) return "The same work";
  if (from.file != to.file)
    return std::format("The code from {} to {}", story_->line_of(first), story_->line_of(last));
  if (from.line == to.line) return capitalised(story_->line_of(first));
  return std::format("The code from line {} to {}", from.line, story_->line_of(last));
}

std::string Narrator::fold(const Event& event) const {
  const auto [last, repeats, jobs, unused] = event.numbers;
  if (repeats == 0)
    return std::format("{} like those before ran, and {} not listed.", counted(jobs, "more job"),
                       jobs == 1 ? "is" : "are");
  return std::format("{} repeats {}.", lines(event.place, static_cast<PlaceId>(last)),
                     counted(repeats, "more time"));
}

std::string Narrator::ending() const {
  if (!story_->end) return "The recording breaks off here.";
  if (story_->trace->agent != 0) {
    return std::format(
        "The worker {} at {}.",
        story_->end->texts[0] == "finished" || story_->browser() ? "ends" : "is stopped",
        in_words(story_->end->time.time_since_epoch()));
  }
  if (story_->end->texts[0] != "finished") return printable(story_->end->texts[1], 1000);
  if (story_->browser()) return "Nothing is left to do.";
  return std::format("The process exits with status {}.", story_->end->numbers[0]);
}

std::string Narrator::code(const Step& step) const {
  std::string_view line = story_->source_line(step.place);
  // Columns count UTF-16 units: one for each character, and two for one of four bytes.
  for (int column = 1; column < story_->place(step.place).column && !line.empty();) {
    const int bytes = std::max(std::countl_one(static_cast<unsigned char>(line.front())), 1);
    column += bytes == 4 ? 2 : 1;
    line.remove_prefix(std::min(static_cast<std::size_t>(bytes), line.size()));
  }
  return printable(line, longest_quote);
}

std::string Narrator::what(const Step& step) const {
  if (!step.effects.empty())
    return effect(*step.effects.front(), true) + (step.effects.size() > 1 ? ", …" : "");
  switch (step.type) {
    case Step::Type::start: {
      const Job& job = story_->job(step.job);
      if (job.is(JobKind::rendering)) return "draws the page";
      if (job.role == role::await) return "resumes " + function_at(job.place, "after await");
      return job.is(JobKind::script) ? "starts" : "runs";
    }
    case Step::Type::call: return "calls " + function_at(step.place, "a function");
    case Step::Type::wait: return "falls due";
    case Step::Type::fold: return "folded";
    case Step::Type::end: return "stopped";
    default: return story_->line_of(step.place);
  }
}

std::string Narrator::sentence(const Step& step) const {
  switch (step.type) {
    case Step::Type::start:
      return why_it_starts(step) + (step.effects.empty() ? "" : " " + effects(step));
    case Step::Type::wait:
      if (const Job& job = story_->job(step.job); job.is(JobKind::input) && job.due) {
        return std::format("The user clicked at {}, and the click joins its queue.",
                           in_words(job.due->time_since_epoch()));
      }
      return std::format("The {} has fallen due, and joins its queue.",
                         label(story_->job(step.job)));
    case Step::Type::fold: return fold(*step.event);
    case Step::Type::end: return ending();
    default: break;
  }
  if (!step.effects.empty()) return effects(step);
  if (step.type == Step::Type::call) {
    return std::format("{} on {} is called, and goes on top of the stack.",
                       function_at(step.place, "The function"), story_->line_of(step.place));
  }
  return std::format("{} runs: {}", capitalised(story_->line_of(step.place)), code(step));
}

}  // namespace glassloop::trace
