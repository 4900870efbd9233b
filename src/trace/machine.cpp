#include "trace/machine.hpp"

#include <algorithm>

namespace glassloop::trace {

const Machine::Lane& Machine::lane(std::string_view name) const {
  static const Lane none;
  const auto found = lanes_.find(name);
  return found == lanes_.end() ? none : found->second;
}

void Machine::seat(JobId job, std::string_view lane, TimePoint rank) {
  unseat(job);
  const Seat seat{&lanes_[lane], {rank, ++revision_}};
  seat.lane->jobs.emplace(seat.key, job);
  seat.lane->listed_late += story_->job(job).listed_late ? 1 : 0;
  seats_.emplace(job, seat);
}

void Machine::unseat(JobId job) {
  const auto found = seats_.find(job);
  if (found == seats_.end()) return;
  found->second.lane->jobs.erase(found->second.key);
  found->second.lane->listed_late -= story_->job(job).listed_late ? 1 : 0;
  seats_.erase(found);
  ++revision_;
}

void Machine::apply(const Event& event) {
  switch (event.type) {
    case EventType::created: {
      const std::optional<TimePoint> due = story_->job(event.job).due;
      seat(event.job, due ? counting : waiting, due.value_or(TimePoint()));
      break;
    }
    case EventType::queued: seat(event.job, event.texts[0], {}); break;
    case EventType::cancelled: unseat(event.job); break;
    case EventType::started:
      unseat(event.job);
      running_.push_back(event.job);
      break;
    case EventType::finished:
      std::erase(running_, event.job);
      if (story_->job(event.job).is(JobKind::rendering)) phase_ = {};
      break;
    case EventType::phase: phase_ = event.texts[0]; break;
    case EventType::unlisted:
      lanes_[event.texts[0]].unlisted = event.numbers[0];
      ++revision_;
      break;
    case EventType::output:
      if (event.numbers[0] != 1 || event.texts[0].empty()) break;
      lines_ += static_cast<std::size_t>(std::ranges::count(event.texts[0], '\n'));
      mid_line_ = !event.texts[0].ends_with('\n');
      break;
    default: break;
  }
}

}  // namespace glassloop::trace
