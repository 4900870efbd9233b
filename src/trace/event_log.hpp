#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "glassloop/world.hpp"
#include "trace/event.hpp"

namespace glassloop::trace {

struct Place {
  FileId file = 0;
  int line = 0;    ///< From 1. It is 0 for a frame that stands for a whole package.
  int column = 0;  ///< From 1, in UTF-16 units.
  int last_line = 0;
  std::string function;

  auto operator<=>(const Place&) const = default;
};

using Line = std::pair<FileId, int>;

/// A moment in a trace.
struct Date {
  std::uint64_t order = 0;
  TimePoint time;
};

/// Numbers and dates events, and defines each file, place and stack when it is first used.
class EventLog {
 public:
  EventLog(const World& world, EventSink& sink) : world_(&world), sink_(&sink) {}

  [[nodiscard]] TimePoint now() const { return world_->now(); }
  /// The number of the latest event.
  [[nodiscard]] std::uint64_t order() const { return order_; }

  void add(Event&& event);
  void add_at(const Date& date, Event&& event);
  void flush() { sink_->flush(); }

  /// Zero if the file has not been defined.
  [[nodiscard]] FileId find_file(const std::string& name) const;
  FileId file(const std::string& name, std::string text);
  PlaceId place(const Place& place);
  StackId stack(StackId caller, PlaceId place);

  [[nodiscard]] const Place& at(PlaceId place) const { return *places_.at(place - 1); }
  /// "line 4", or "line 4 of util.js" for any file but the first.
  [[nodiscard]] std::string describe(PlaceId place) const;

 private:
  const World* world_;
  EventSink* sink_;
  std::uint64_t order_ = 0;
  std::unordered_map<std::string, FileId> file_ids_;
  std::vector<std::string> file_names_;
  std::map<Place, PlaceId> place_ids_;
  std::vector<const Place*> places_;
  std::unordered_map<std::uint64_t, StackId> stack_ids_;
};

}  // namespace glassloop::trace
