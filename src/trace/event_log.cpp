#include "trace/event_log.hpp"

#include "trace/words.hpp"

namespace glassloop::trace {

void EventLog::add(Event&& event) { add_at({++order_, now()}, std::move(event)); }

void EventLog::add_at(const Date& date, Event&& event) {
  event.order = date.order;
  event.time = date.time;
  sink_->add(std::move(event));
}

FileId EventLog::find_file(const std::string& name) const {
  const auto found = file_ids_.find(name);
  return found == file_ids_.end() ? 0 : found->second;
}

// A definition has the number 0, so that it precedes even an event that is dated back.
FileId EventLog::file(const std::string& name, std::string text) {
  const auto [entry, added] = file_ids_.emplace(name, file_ids_.size() + 1);
  if (added) {
    file_names_.push_back(name);
    add_at({}, {.type = EventType::file, .texts = {name, std::move(text)}});
  }
  return entry->second;
}

PlaceId EventLog::place(const Place& place) {
  const auto [entry, added] = place_ids_.emplace(place, place_ids_.size() + 1);
  if (added) {
    places_.push_back(&entry->first);
    add_at({}, {.type = EventType::place,
                .numbers = {place.file, place.line, place.column, place.last_line},
                .texts = {place.function}});
  }
  return entry->second;
}

StackId EventLog::stack(StackId caller, PlaceId place) {
  const auto [entry, added] =
      stack_ids_.emplace((std::uint64_t{caller} << 32U) | place, stack_ids_.size() + 1);
  if (added) add_at({}, {.type = EventType::stack, .place = place, .numbers = {caller}});
  return entry->second;
}

std::string EventLog::describe(PlaceId place) const {
  if (place == 0) return line_in_words(0);
  const Place& where = at(place);
  return line_in_words(where.line, where.file == 1 ? "" : file_names_.at(where.file - 1));
}

}  // namespace glassloop::trace
