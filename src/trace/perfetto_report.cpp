// Chrome's trace event format, in which times are microseconds.
// https://perfetto.dev/docs/getting-started/other-formats#chrome-json-format
#include <ranges>

#include "trace/json_text.hpp"
#include "trace/lanes.hpp"
#include "trace/narrator.hpp"
#include "trace/reports.hpp"
#include "trace/words.hpp"

namespace glassloop::trace {

using namespace std::chrono_literals;

namespace {

struct Slice {
  TimePoint start;
  TimePoint end;
};

// On the virtual clock many jobs take no time, and a slice with no length can be neither seen nor
// the end of an arrow. So each start and finish is put at least this far after the last.
constexpr Duration least_step = 100ns;

std::map<JobId, Slice> lay_out(const Story& story) {
  std::map<JobId, Slice> slices;
  TimePoint last;
  for (const Event& event : story.trace->events) {
    if (event.type == EventType::started) {
      last = std::max(story.job(event.job).started.value_or(event.time), last + least_step);
      slices[event.job] = {last, never};
    } else if (event.type == EventType::finished && slices.contains(event.job)) {
      slices[event.job].end = last = std::max(event.time, last + least_step);
    }
  }
  if (!story.trace->events.empty())
    last = std::max(last + least_step, story.trace->events.back().time);
  for (Slice& slice : slices | std::views::values) slice.end = std::min(slice.end, last);
  return slices;
}

using Layouts = std::map<std::uint32_t, std::map<JobId, Slice>>;

TimePoint inside(const Slice& slice, TimePoint time) {
  return std::clamp(time, slice.start, std::max(slice.start, slice.end - 1ns));
}

// Each agent is a thread.
void add_lane(std::string& text, const Story& story, const Layouts& layouts, const Writer& write) {
  const Narrator narrator(story);
  const std::uint32_t agent = story.trace->agent;
  const auto& slices = layouts.at(agent);
  append(text,
         ",\n"
         R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":"{}"}}}})",
         agent + 1, agent == 0 ? "event loop" : agent_in_words(story, agent));
  const auto add_to = [&](std::uint32_t lane, char phase, std::string_view category,
                          std::string_view name, TimePoint time, std::string_view more) {
    append(text,
           ",\n"
           R"({{"ph":"{}","pid":1,"tid":{},"cat":{},"name":{},"ts":{:.3f},{}}})",
           phase, lane + 1, json_string(category), json_string(name), milliseconds(time) * 1000,
           more);
    drain_if_full(text, write);
  };
  const auto add = std::bind_front(add_to, agent);

  for (const auto& [id, slice] : slices) {
    const Job& job = story.job(id);
    const std::string label = narrator.label(job);
    // Job ids repeat from lane to lane, and an arrow's must not.
    const std::string number =
        std::format(R"("id":{})", std::to_underlying(id) + (std::uint64_t{agent} << 36U));
    add('X', job.kind, label, slice.start,
        std::format(R"("dur":{:.3f},"args":{{{},"line":{}}})",
                    milliseconds(slice.end - slice.start) * 1000, number,
                    story.place(job.place).line));
    if (const auto cause = slices.find(job.cause); cause != slices.end()) {
      add('s', "cause", "causes", inside(cause->second, job.created), number);
      add('f', "cause", "causes", slice.start, number + R"(,"bp":"e")");
    }
    if (const auto found = story.senders.find(id); found != story.senders.end()) {
      const Story::Sender& sender = found->second;
      const auto& theirs = layouts.at(sender.agent);
      if (const auto posting = theirs.find(sender.job); posting != theirs.end()) {
        add_to(sender.agent, 's', "message", "posts", inside(posting->second, sender.time), number);
        add('f', "message", "posts", slice.start, number + R"(,"bp":"e")");
      }
    }
    if (job.is_timer() && job.due) {
      add('b', "timers", label, job.created, number);
      add('e', "timers", label, std::max(*job.due, job.created), number);
    }
  }
  for (const Event& event : story.trace->events) {
    if (event.type == EventType::output && event.numbers[1] == 0) {
      add('i', "console", printable(event.texts[0].substr(0, event.texts[0].find('\n')), 80),
          event.time, R"("s":"p")");
    } else if (event.type == EventType::fold) {
      add('i', "fold", narrator.sentence({.type = Step::Type::fold, .event = &event}), event.time,
          R"("s":"p")");
    }
  }
  for (const Event* finding : story.findings) {
    add('i', "finding", finding->texts[0], finding->time,
        std::format(R"("s":"g","args":{{"message":{},"fix":{}}})", json_string(finding->texts[1]),
                    json_string(finding->texts[2])));
  }
}

}  // namespace

void write_perfetto(const Story& story, const Writer& write) {
  Layouts layouts{{0, lay_out(story)}};
  for (const Story& worker : story.workers) layouts[worker.trace->agent] = lay_out(worker);
  std::string text =
      std::format(R"({{"displayTimeUnit":"ms","traceEvents":[)"
                  "\n"
                  R"({{"ph":"M","pid":1,"tid":1,"name":"process_name","args":{{"name":{}}}}})",
                  json_string(story.trace->header.script));
  add_lane(text, story, layouts, write);
  for (const Story& worker : story.workers) add_lane(text, worker, layouts, write);
  write(text + "\n]}\n");
}

}  // namespace glassloop::trace
