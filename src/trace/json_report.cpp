#include <algorithm>
#include <ranges>

#include "trace/json_text.hpp"
#include "trace/narrator.hpp"
#include "trace/playhead.hpp"
#include "trace/reports.hpp"
#include "trace/trace_file.hpp"

namespace glassloop::trace {

namespace {

class JsonReport {
 public:
  JsonReport(const Story& story, const Writer& write)
      : story_(&story), write_(&write), narrator_(story), playhead_(story) {}

  void run() {
    text_ = opening_text(story_->trace->header);
    bool first = true;
    const auto events = [&](const Trace& lane) {
      for (const Event& event : lane.events) {
        append_event(text_, event, std::exchange(first, false));
        drain_if_full(text_, *write_);
      }
    };
    events(*story_->trace);
    std::ranges::for_each(story_->trace->workers, events);
    text_ += events_closing;
    lane();
    list("workers", story_->workers, [this](const Story& worker) {
      (*write_)(std::exchange(text_, {}));
      JsonReport(worker, *write_).run_for_worker();
    });
    (*write_)(text_ + "}\n");
  }

 private:
  void run_for_worker() {
    text_ = std::format(R"({{"agent":{})", story_->trace->agent);
    lane();
    (*write_)(text_ + "}");
  }

  void lane() {
    const auto line = [this](const std::string& text) { text_ += json_string(text); };
    list("console", story_->console, line);
    list("stderr", story_->errors, line);
    list("notes", story_->notes, line);
    if (const Event* end = story_->end) {
      append(text_,
             ",\n"
             R"("end":{{"cause":{},"status":{},"message":{}}})",
             json_string(end->texts[0]), end->numbers[0], json_string(narrator_.ending()));
    }
    list("files", story_->files | std::views::drop(1),
         [this](const Story::File& file) { text_ += json_string(file.name); });
    list("findings", story_->findings, [this](const Event* event) { finding(*event); });
    list("jobs", story_->jobs | std::views::values, [this](const Job& one) { job(one); });
    list("steps", story_->steps, [this](const Step& one) { step(one); });
  }

  void list(std::string_view key, const auto& items, auto write_item) {
    append(text_, ",\n\"{}\":[", key);
    Comma comma;
    for (const auto& item : items) {
      text_.append(comma()) += '\n';
      write_item(item);
      drain_if_full(text_, *write_);
    }
    text_ += ']';
  }

  // The members that say where something is.
  const std::string& position(PlaceId id) {
    auto [entry, added] = positions_.try_emplace(id);
    const Place& place = story_->place(id);
    if (!added) return entry->second;
    if (place.line == 0) return entry->second = R"("file":null,"line":null,"column":null)";
    return entry->second = std::format(R"("file":{},"line":{},"column":{})", place.file - 1,
                                       place.line, std::max(place.column, 1));
  }

  void time(std::string_view key, std::optional<TimePoint> moment) {
    if (moment) append(text_, R"(,"{}":{})", key, milliseconds(*moment));
  }

  void finding(const Event& event) {
    const auto& [kind, message, fix] = event.texts;
    append(text_, R"({{"kind":{},{},"message":{},"fix":{},"count":{},"time":{})", json_string(kind),
           position(event.place), json_string(message), json_string(fix), event.numbers[0],
           milliseconds(event.time));
    if (event.numbers[1] > 0)
      append(text_, R"(,"duration":{})", milliseconds(Duration(event.numbers[1])));
    text_ += '}';
  }

  void job(const Job& one) {
    append(text_, R"({{"id":{},"kind":{},"label":{},{})", std::to_underlying(one.id),
           json_string(one.kind), json_string(narrator_.label(one)), position(one.place));
    text_ += R"(,"cause":)" +
             (one.cause == JobId::none ? "null" : std::to_string(std::to_underlying(one.cause)));
    if (const auto found = story_->senders.find(one.id); found != story_->senders.end()) {
      append(text_, R"(,"sender":{{"agent":{},"job":{},"time":{}}})", found->second.agent,
             std::to_underlying(found->second.job), milliseconds(found->second.time));
    }
    if (!one.role.empty()) append(text_, R"(,"role":{})", json_string(one.role));
    if (!one.queue.empty()) append(text_, R"(,"queue":{})", json_string(one.queue));
    if (one.is_timer()) append(text_, R"(,"delay":{})", one.delay.count());
    time("created", one.created);
    time("due", one.due);
    time("queued", one.queued);
    time("started", one.started);
    time("finished", one.finished);
    time("cancelled", one.cancelled);
    for (const auto& [key, flag] : {std::pair("threw", one.threw),
                                    {"clamped", one.clamped},
                                    {"internal", one.internal},
                                    {"indirect_cause", one.indirect_cause}}) {
      if (flag) append(text_, R"(,"{}":true)", key);
    }
    text_ += '}';
  }

  void frame(PlaceId place) {
    text_.append(R"({"function":)")
        .append(json_string(story_->place(place).function))
        .append(",")
        .append(position(place)) += '}';
  }

  void stack(const Step& one) {
    text_ += R"(,"stack":[)";
    if (one.type >= Step::Type::call && one.type <= Step::Type::effect && one.place != 0) {
      frame(one.place);
      for (StackId id = one.callers; id != 0; id = story_->stacks[id].first) {
        text_ += ',';
        frame(story_->stacks[id].second);
      }
    }
    text_ += ']';
  }

  void step(const Step& one) {
    playhead_.wind_through(one);
    const Machine& machine = playhead_.machine();
    append(text_, R"({{"type":"{}","time":{},"kind":"{}","job":{},)", name(one.type),
           milliseconds(one.time), narrator_.kind(one),
           one.job == JobId::none ? "null" : std::to_string(std::to_underlying(one.job)));
    text_.append(position(one.place))
        .append(R"(,"what":)")
        .append(json_string(narrator_.what(one)));
    text_.append(R"(,"text":)").append(json_string(narrator_.sentence(one)));
    if (one.rival != JobId::none) append(text_, R"(,"rival":{})", std::to_underlying(one.rival));
    if (one.type == Step::Type::fold)
      append(text_, R"(,"repeats":{},"jobs":{})", one.event->numbers[1], one.event->numbers[2]);
    stack(one);
    text_.append(",")
        .append(playhead_.lanes())
        .append(R"(,"phase":)")
        .append(machine.phase().empty() ? "null" : json_string(machine.phase()));
    const auto by_workers = static_cast<std::size_t>(
        std::ranges::lower_bound(story_->worker_lines, one.time) - story_->worker_lines.begin());
    text_.append(R"(,"console":)").append(std::to_string(machine.console_lines() + by_workers));
    if (one.type == Step::Type::call || one.type == Step::Type::statement) {
      text_.append(R"(,"variables":)")
          .append(one.event->texts[0].empty() ? "{}" : one.event->texts[0]);
      if (!one.event->texts[1].empty()) text_.append(R"(,"heap":)").append(one.event->texts[1]);
    }
    text_ += '}';
  }

  const Story* story_;
  const Writer* write_;
  Narrator narrator_;
  Playhead playhead_;
  std::string text_;
  std::unordered_map<PlaceId, std::string> positions_;
};

}  // namespace

void write_json(const Story& story, const Writer& write) { JsonReport(story, write).run(); }

}  // namespace glassloop::trace
