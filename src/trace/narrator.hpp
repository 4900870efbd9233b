#pragma once

#include <set>
#include <string>
#include <string_view>

#include "trace/story.hpp"

namespace glassloop::trace {

/// Puts jobs and steps into words.
class Narrator {
 public:
  /// A reader who goes from top to bottom needs each general remark only once.
  enum class Remarks : bool { always, once };

  explicit Narrator(const Story& story, Remarks remarks = Remarks::always)
      : story_(&story), remarks_(remarks) {}

  /// What a job is: "100 ms timer from line 3", "resumes `load` after line 4".
  [[nodiscard]] std::string label(const Job& job) const;
  /// One word for the kind of work that a step is part of.
  [[nodiscard]] std::string_view kind(const Step& step) const;
  [[nodiscard]] static std::string_view kind(const Job& job);
  /// The label without its place: "100 ms timer".
  [[nodiscard]] static std::string noun(const Job& job);
  /// A few words for an event log.
  [[nodiscard]] std::string what(const Step& step) const;
  /// What happens, and the rule that makes it happen then.
  [[nodiscard]] std::string sentence(const Step& step) const;

  /// "sets a 100 ms timer", "queues a microtask that resumes `load`".
  [[nodiscard]] std::string making(const Job& job) const;
  /// "Lines 3 to 5"
  [[nodiscard]] std::string lines(PlaceId first, PlaceId last) const;
  [[nodiscard]] std::string ending() const;
  /// The text of a step's statement, cut to one short line.
  [[nodiscard]] std::string code(const Step& step) const;

 private:
  [[nodiscard]] std::string microtask_action(const Job& job) const;
  [[nodiscard]] std::string callback(const Job& job, std::string_view unnamed) const;
  [[nodiscard]] std::string function_at(PlaceId place, std::string_view otherwise) const;
  [[nodiscard]] std::string why_it_starts(const Step& step) const;
  [[nodiscard]] std::string why_micro_starts(const Step& step) const;
  [[nodiscard]] std::string why_timer_starts(const Step& step) const;
  [[nodiscard]] std::string_view rule_for_new(const Job& job) const;
  [[nodiscard]] std::string effect(const Event& event, bool brief) const;
  [[nodiscard]] std::string effects(const Step& step) const;
  [[nodiscard]] std::string fold(const Event& event) const;

  [[nodiscard]] std::string remark(std::string_view text) const;

  const Story* story_;
  Remarks remarks_;
  mutable std::set<std::string_view> made_;
};

/// With its first letter in upper case.
std::string capitalised(std::string text);

}  // namespace glassloop::trace
