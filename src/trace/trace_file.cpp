#include "trace/trace_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "trace/json_text.hpp"

namespace glassloop::trace {

namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view format_name = "glassloop-trace";
constexpr int deepest = 16;

/// The names of an event's fields. A field that is zero or empty is left out of the file.
struct Layout {
  std::string_view type;
  std::array<std::string_view, 4> numbers;
  std::array<std::string_view, 3> texts;
  bool texts_are_json = false;
};

// In the order of EventType.
constexpr std::array layouts{
    Layout{"file", {}, {"name", "text"}},
    Layout{"place", {"file", "line", "column", "last_line"}, {"function"}},
    Layout{"stack", {"caller"}},
    Layout{"created", {"cause", "deadline", "delay", "flags"}, {"kind", "role"}},
    Layout{"clamped"},
    Layout{"due"},
    Layout{"queued", {}, {"queue"}},
    Layout{"started", {"earlier"}},
    Layout{"finished", {"threw"}},
    Layout{"cancelled"},
    Layout{"phase", {}, {"name"}},
    Layout{"sleep", {"until"}},
    Layout{"statement", {"stack"}, {"variables", "heap"}, true},
    Layout{"call", {"stack"}, {"variables", "heap"}, true},
    Layout{"output", {"stream", "folded"}, {"text"}},
    Layout{"error", {"rejection"}, {"text"}},
    Layout{"fold", {"last_place", "repeats", "jobs"}},
    Layout{"unlisted", {"count"}, {"queue"}},
    Layout{"finding", {"count", "size"}, {"kind", "message", "fix"}},
    Layout{"note", {}, {"text"}},
    Layout{"end", {"status"}, {"cause", "message"}},
    Layout{"paint", {}, {"html"}},
    Layout{"sent", {"message"}},
    Layout{"received", {"message"}},
    Layout{"choice", {"number", "taken"}, {"kind", "options"}, true},
};

Event read_event(const Json& record) {
  const auto* layout =
      std::ranges::find(layouts, record.at("type").get<std::string>(), &Layout::type);
  if (layout == layouts.end()) throw std::invalid_argument("an event has an unknown type");
  Event event{.type = static_cast<EventType>(layout - layouts.begin()),
              .order = record.value("order", std::uint64_t{0}),
              .time = TimePoint(Duration(record.value("ns", std::int64_t{0}))),
              .job = JobId{record.value("job", std::uint64_t{0})},
              .place = record.value("place", PlaceId{0}),
              .agent = record.value("agent", std::uint32_t{0})};
  for (std::size_t i = 0; i < event.numbers.size() && !layout->numbers[i].empty(); ++i) {
    event.numbers[i] = record.value(layout->numbers[i], std::int64_t{0});
  }
  if (event.time < TimePoint() || std::ranges::min(event.numbers) < 0)
    throw std::invalid_argument("an event has a negative number");
  for (std::size_t i = 0; i < event.texts.size() && !layout->texts[i].empty(); ++i) {
    if (const auto field = record.find(layout->texts[i]); field != record.end()) {
      event.texts[i] = layout->texts_are_json ? field->dump() : field->get<std::string>();
    }
  }
  return event;
}

// Takes each event as the parser finishes it, so that a file which breaks off still gives those.
class Reader {
 public:
  bool operator()(int depth, Json::parse_event_t what, const Json& parsed) {
    if (depth > deepest) throw std::invalid_argument("it is nested too deeply");
    if (depth == 1 && what == Json::parse_event_t::key) {
      key_ = parsed.get<std::string>();
      return key_ != "steps" && key_ != "jobs" && key_ != "workers";
    }
    if (depth == 1 && what == Json::parse_event_t::value && parsed.is_primitive()) {
      header_[key_] = parsed;
      if (key_ == "version" && parsed != format_version) {
        throw std::invalid_argument(std::format("it has format {}, and this release reads {}",
                                                parsed.dump(), format_version));
      }
    }
    if (depth != 2 || what != Json::parse_event_t::object_end) return true;
    if (key_ == "events") events_.push_back(read_event(parsed));
    return false;
  }

  [[nodiscard]] bool streamed() const { return header_.value("streamed", false); }

  Trace take() {
    if (header_.value("format", "") != format_name || !header_.contains("version")) {
      throw std::invalid_argument("it is not a Glassloop trace");
    }
    return {
        {header_.value("host", ""), header_.value("script", ""), header_.value("simulated", false),
         header_.value("statements", false), streamed(), header_.value("schedule", "")},
        std::move(events_)};
  }

 private:
  std::string key_;
  Json header_ = Json::object();
  std::vector<Event> events_;
};

}  // namespace

std::string json_string(std::string_view text) {
  const auto plain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  };
  if (std::ranges::all_of(text, plain)) return std::format("\"{}\"", text);
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string opening_text(const Header& header) {
  return std::format(
      R"({{"format":"{}","version":{},"host":{},"script":{},"simulated":{},"statements":{},"streamed":{},"schedule":{},"events":[)",
      format_name, format_version, json_string(header.host), json_string(header.script),
      header.simulated, header.statements, header.streamed, json_string(header.schedule));
}

void append_event(std::string& text, const Event& event, bool first) {
  const Layout& layout = layouts.at(std::to_underlying(event.type));
  const auto number = [&](std::string_view key, auto value) {
    if (value == 0) return;
    text.append(",\"").append(key).append("\":").append(std::to_string(value));
  };
  text.append(first ? "\n" : ",\n").append(R"({"type":")").append(layout.type).append("\"");
  number("agent", event.agent);
  number("order", event.order);
  number("ns", event.time.time_since_epoch().count());
  number("job", std::to_underlying(event.job));
  number("place", event.place);
  for (std::size_t i = 0; i < event.numbers.size(); ++i)
    number(layout.numbers[i], event.numbers[i]);
  for (std::size_t i = 0; i < event.texts.size(); ++i) {
    if (event.texts[i].empty()) continue;
    text.append(",\"").append(layout.texts[i]).append("\":");
    text += layout.texts_are_json ? event.texts[i] : json_string(event.texts[i]);
  }
  text += '}';
}

bool looks_like_trace(std::string_view start) {
  constexpr std::size_t reach = 100;
  start = start.substr(0, reach);
  const std::size_t first = start.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return first != std::string_view::npos && start[first] == '{' && start.contains("\"format\"") &&
         start.contains(format_name);
}

void sort_events(Trace& trace) {
  std::vector<Event>& events = trace.events;
  std::ranges::stable_sort(events, {},
                           [](const Event& event) { return std::pair(event.agent, event.order); });
  const auto others = std::ranges::upper_bound(events, 0U, {}, &Event::agent);
  for (Event& event : std::ranges::subrange(others, events.end())) {
    if (trace.workers.empty() || trace.workers.back().agent != event.agent)
      trace.workers.push_back({.header = trace.header, .agent = event.agent});
    trace.workers.back().events.push_back(std::move(event));
  }
  events.erase(others, events.end());
}

std::expected<Trace, std::string> parse_trace(std::string_view text) {
  // Most of a report is what was worked out from its events, and a whole one need not be read on.
  const std::size_t derived =
      text.ends_with("]}\n") ? text.find("\n],\n\"console\":[") : std::string_view::npos;
  text = text.substr(0, derived);
  try {
    Reader reader;
    try {
      std::ignore = Json::parse(text, std::ref(reader));
    } catch (const Json::parse_error& error) {
      if (error.byte <= text.size())
        return std::unexpected(std::format("it is corrupt at byte {}", error.byte));
      if (!reader.streamed() && derived == std::string_view::npos)
        return std::unexpected("it is cut short");
    }
    Trace trace = reader.take();
    sort_events(trace);
    return trace;
  } catch (const Json::exception&) {
    return std::unexpected("it is corrupt: a field is missing or has the wrong type");
  } catch (const std::invalid_argument& error) {
    return std::unexpected(error.what());
  }
}

}  // namespace glassloop::trace
