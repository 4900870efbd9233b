// What a trace says of its run's schedule.
#pragma once

#include <map>
#include <thread>

#include "explore/trial.hpp"
#include "trace/event_log.hpp"

namespace glassloop {

/// A sentence for each of the schedule's departures.
std::vector<std::string> departure_notes(const explore::Subject& subject, const Schedule& schedule);

/// Replays a schedule, and adds a `choice` event wherever another option would change the run.
class ChoiceRecorder final : public Chooser {
 public:
  /// It runs the script a few dozen times at most, to learn which options those are.
  ChoiceRecorder(const explore::Subject& subject, const Schedule& schedule);

  /// Where the choices that the calling thread makes go, from now on. May be null.
  void use_log(trace::EventLog* log) { logs_[std::this_thread::get_id()] = log; }

  std::size_t choose(const Choice& choice) override;
  [[nodiscard]] Duration lateness() const override { return replay_.lateness(); }
  [[nodiscard]] bool wants_words() const override { return true; }

 private:
  struct Branch {
    std::string schedule;
    std::string effect;
  };

  ReplayChooser replay_;
  std::string schedule_;
  /// By option, all but the one that is taken.
  std::map<Schedule::Decision, std::map<std::size_t, Branch>> branches_;
  std::array<std::uint64_t, choice_kind_count> counts_{};
  std::map<std::thread::id, trace::EventLog*> logs_;
};

}  // namespace glassloop
