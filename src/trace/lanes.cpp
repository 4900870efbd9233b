#include "trace/lanes.hpp"

#include <algorithm>
#include <format>
#include <unordered_map>

namespace glassloop::trace {

namespace {

void link_messages(const std::vector<Story*>& lanes) {
  std::unordered_map<std::int64_t, std::pair<Story*, const Event*>> sent;
  for (Story* lane : lanes) {
    for (const Event& event : lane->trace->events) {
      if (event.type == EventType::sent) sent.emplace(event.numbers[0], std::pair(lane, &event));
    }
  }
  for (Story* lane : lanes) {
    for (const Event& event : lane->trace->events) {
      const auto found =
          event.type == EventType::received ? sent.find(event.numbers[0]) : sent.end();
      if (found == sent.end()) continue;
      const auto [from, posting] = found->second;
      const Place& place = from->place(posting->place);
      from->receivers[event.numbers[0]] = lane->trace->agent;
      lane->senders.emplace(event.job,
                            Story::Sender{from->trace->agent, posting->job, posting->time,
                                          from->file(posting->place).name, place.line});
    }
  }
}

void merge_consoles(Story& main, const std::vector<Story*>& lanes) {
  std::vector<const Event*> writes;
  for (const Story* lane : lanes) {
    for (const Event& event : lane->trace->events) {
      if (event.type == EventType::output) writes.push_back(&event);
    }
  }
  std::ranges::stable_sort(writes, {}, &Event::time);
  std::array<std::string, 2> streams;
  for (const Event* write : writes) {
    streams.at(static_cast<std::size_t>(write->numbers[0] - 1)) += write->texts[0];
    if (write->agent == 0 || write->numbers[0] != 1) continue;
    main.worker_lines.insert(main.worker_lines.end(),
                             static_cast<std::size_t>(std::ranges::count(write->texts[0], '\n')),
                             write->time);
  }
  main.console = lines_of(streams[0]);
  main.errors = lines_of(streams[1]);
}

}  // namespace

std::string agent_in_words(const Story& story, std::uint32_t agent) {
  if (agent != 0) return std::format("worker {}", agent);
  return story.browser() ? "the page" : "the main thread";
}

void join_lanes(Story& main) {
  if (main.workers.empty()) return;
  std::vector lanes{&main};
  for (Story& worker : main.workers) lanes.push_back(&worker);
  link_messages(lanes);
  merge_consoles(main, lanes);
}

}  // namespace glassloop::trace
