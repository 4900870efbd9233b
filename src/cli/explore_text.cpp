#include <algorithm>
#include <ranges>

#include "cli/explore_report.hpp"
#include "trace/json_text.hpp"
#include "trace/words.hpp"

namespace glassloop {

using explore::Exploration;
using explore::Found;
using explore::Outcome;
using trace::append;

namespace {

constexpr std::size_t most_told = 5;
constexpr std::size_t most_summarised = 10;
constexpr std::size_t longest_line = 160;

std::string counted(std::uint64_t count, std::string_view noun) {
  return trace::counted(static_cast<std::int64_t>(count), noun);
}

std::size_t failures_in(const Exploration& it) {
  return static_cast<std::size_t>(
      std::ranges::count_if(it.outcomes, [](const Found& found) { return found.outcome.fails(); }));
}

bool is_no_race(const Exploration& it) {
  return it.stop != Exploration::Stop::one_schedule && !it.outcomes.empty() &&
         (it.exhaustive || it.runs > 1 || it.stop == Exploration::Stop::finished) &&
         std::ranges::all_of(it.outcomes, [&](const Found& found) {
           return found.outcome.fails() && found.outcome.cause == it.outcomes[0].outcome.cause;
         });
}

std::string for_shell(std::string_view word) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
  if (!word.empty() && word.find_first_not_of(safe) == std::string_view::npos)
    return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

using Lines = std::vector<std::string_view>;

Lines telling_lines(std::string_view text) {
  Lines lines = explore::lines_of(text);
  std::erase_if(lines, explore::is_stack_frame);
  return lines;
}

/// Where two outputs differ: all but the lines that they both begin and end with.
struct Parting {
  Lines usual;
  Lines other;
  std::size_t first = 0;
  std::size_t common_end = 0;
  std::string_view stream;

  Parting(std::string_view usual_text, std::string_view other_text, std::string_view name)
      : usual(telling_lines(usual_text)), other(telling_lines(other_text)), stream(name) {
    const auto alike = [](auto a, auto b) {
      return explore::essence_of(a) == explore::essence_of(b);
    };
    const std::size_t least = std::min(usual.size(), other.size());
    while (first < least && alike(usual[first], other[first])) ++first;
    while (first + common_end < least &&
           alike(usual[usual.size() - common_end - 1], other[other.size() - common_end - 1]))
      ++common_end;
  }

  [[nodiscard]] bool differs() const { return first < std::max(usual.size(), other.size()); }
};

Parting parting_of(const Outcome& usual, const Outcome& other) {
  Parting parting(usual.out, other.out, "output");
  // The report of an uncaught error has been told as the cause.
  if (parting.differs() || other.fails() || usual.fails()) return parting;
  return {usual.error, other.error, "standard error"};
}

class Teller {
 public:
  Teller(const ExploreReport& report, std::string_view program, const trace::TextStyle& style)
      : it_(&report.exploration), program_(program), style_(&style) {
    for (const std::string& word : report.arguments) arguments_ += " " + for_shell(word);
    const auto usual = std::ranges::find_if(it_->outcomes, &Found::usual);
    if (usual != it_->outcomes.end()) usual_ = &*usual;
  }

  std::string tell() && {
    if (it_->changed_host)
      text_ +=
          "The script uses a global that only a browser has, so it was run with --host "
          "browser.\n\n";
    append(text_, "{}\n", painted("1", verdict_of(*it_)));
    std::vector<const Found*> rest;
    for (std::size_t told = 0; const Found& found : it_->outcomes) {
      if (found.usual || (!is_no_race(*it_) && told++ < most_told)) {
        tell_outcome(found);
      } else {
        rest.push_back(&found);
      }
    }
    if (!rest.empty()) summarise(rest);
    append(text_, "\n{}\n", extent_of(*it_));
    return std::move(text_);
  }

 private:
  [[nodiscard]] std::string painted(std::string_view code, std::string_view words) const {
    return style_->colour ? std::format("\x1b[{}m{}\x1b[0m", code, words) : std::string(words);
  }

  [[nodiscard]] std::string heading(const Found& found) const {
    const bool alone = it_->outcomes.size() == 1;
    const Outcome& outcome = found.outcome;
    const std::string name =
        alone ? "The outcome" : std::format("Outcome {}", &found - it_->outcomes.data() + 1);
    const std::string_view passes =
        outcome.end == Outcome::End::endless ? "goes on for ever" : "passes";
    return painted(outcome.fails() ? "1;31" : "1;32",
                   std::format("{}{} {}", name, found.usual && !alone ? ", the usual one," : "",
                               outcome.fails() ? "fails" : passes));
  }

  void tell_outcome(const Found& found) {
    const Outcome& outcome = found.outcome;
    append(text_, "\n{} ({})\n", heading(found), counted(found.count, "run"));
    if (outcome.fails())
      append(text_, "  Why:    {}\n", trace::printable(outcome.cause, 2 * longest_line));
    for (trace::Comma label("  and   "); const std::string& departure : found.departures) {
      const std::string_view start = label();
      append(text_, "  {}{}\n", start.empty() ? "When:   " : start,
             trace::printable(departure, 2 * longest_line));
    }
    if (usual_ && !found.usual) {
      show_parting(parting_of(usual_->outcome, outcome));
    } else if (!outcome.out.empty()) {
      constexpr std::size_t most_lines = 8;
      text_ += "  Output:\n";
      show_lines(telling_lines(outcome.out), ' ', "0", most_lines);
    }
    if (found.usual && !outcome.fails()) return;
    const std::string rest = std::format("--schedule {}{}", to_text(found.schedule), arguments_);
    append(text_, "  Replay: {} run {}\n", program_, rest);
    if (std::exchange(gave_commands_, true)) return;
    for (const char* command : {"explain", "view"})
      append(text_, "          {} {} {}\n", program_, command, rest);
  }

  void show_lines(std::span<const std::string_view> all, char sign, std::string_view colour,
                  std::size_t most) {
    Lines lines = all | std::views::filter([](auto line) { return !line.empty(); }) |
                  std::ranges::to<Lines>();
    if (lines.empty()) lines.assign_range(all);
    const std::size_t shown = lines.size() > most + 1 ? most : lines.size();
    for (const std::string_view line : std::span(lines).first(shown))
      append(text_, "    {}\n",
             painted(colour, std::format("{} {}", sign, trace::printable(line, longest_line))));
    if (shown < lines.size())
      append(text_, "    {} … {}\n", sign, counted(lines.size() - shown, "more line"));
  }

  void show_parting(const Parting& parting) {
    constexpr std::size_t most_lines = 3;
    if (!parting.differs()) return;
    append(text_, "  The {} parts from the usual (-) at line {}:\n", parting.stream,
           parting.first + 1);
    const auto middle = [&](const Lines& lines) {
      return std::span(lines).subspan(parting.first,
                                      lines.size() - parting.first - parting.common_end);
    };
    if (parting.first > 0)
      show_lines(std::span(parting.usual).subspan(parting.first - 1, 1), ' ', "0", 1);
    show_lines(middle(parting.usual), '-', "2", most_lines);
    show_lines(middle(parting.other), '+', "33", most_lines);
  }

  void summarise(const std::vector<const Found*>& rest) {
    append(text_, "\nThere {} {}, which --format json gives in full:\n",
           rest.size() == 1 ? "is" : "are", counted(rest.size(), "more outcome"));
    for (const Found* found : rest | std::views::take(most_summarised)) {
      std::string gist = found->outcome.cause;
      if (usual_ && (gist.empty() || is_no_race(*it_))) {
        const Parting parting = parting_of(usual_->outcome, found->outcome);
        gist = parting.first < parting.other.size()
                   ? std::format("line {} is {}", parting.first + 1, parting.other[parting.first])
                   : std::format("it prints {}", counted(parting.other.size(), "line"));
      }
      append(text_, "  {}: {}\n", heading(*found), trace::printable(gist, longest_line / 2));
    }
    if (rest.size() > most_summarised) text_ += "  …\n";
  }

  const Exploration* it_;
  std::string_view program_;
  const trace::TextStyle* style_;
  std::string arguments_;
  const Found* usual_ = nullptr;
  bool gave_commands_ = false;
  std::string text_;
};

std::string why_it_stopped(Exploration::Stop stop) {
  if (stop == Exploration::Stop::runs) return ": it stopped at its number of runs (--runs)";
  if (stop == Exploration::Stop::time) return ": it stopped at its time limit (--time)";
  return stop == Exploration::Stop::interrupted ? ": it was interrupted" : "";
}

}  // namespace

std::string verdict_of(const Exploration& it) {
  const std::size_t count = it.outcomes.size();
  const std::size_t failures = failures_in(it);
  if (count == 0) return "No run had ended.";
  if (is_no_race(it)) {
    return it.runs == 1
               ? "This is no race: the script has one schedule, and that fails."
               : std::format("This is no race: all {} fail alike.", counted(it.runs, "schedule"));
  }
  const std::string found = std::format("{}{} in {}", it.unlisted_runs > 0 ? "Over " : "",
                                        counted(count, "outcome"), counted(it.runs, "run"));
  if (count == 1) return std::format("{}, and it {}.", found, failures == 1 ? "fails" : "passes");
  if (failures == 0) return found + ", and none fails.";
  return std::format("{}, and {} {}.", found,
                     trace::with_commas(static_cast<std::int64_t>(failures)),
                     failures == 1 ? "fails" : "fail");
}

std::string extent_of(const Exploration& it) {
  if (it.stop == Exploration::Stop::one_schedule)
    return "The search was not exhaustive: only the given schedule was run.";
  const bool whole = it.shards.size() == it.shard_count;
  const std::string part =
      whole ? "" : std::format(" in {} of {} shards", it.shards.size(), it.shard_count);
  std::string text;
  if (it.exhaustive && whole && !it.tasks) {
    text = "The search was exhaustive";
  } else if (it.exhaustive) {
    text = std::format("The search was not exhaustive: it ran every schedule{}{}",
                       it.tasks ? " of the script's beginning" : "", part);
  } else if (it.runs <= 1) {
    text = std::format("The search was not exhaustive{}. It got no further than the usual schedule",
                       why_it_stopped(it.stop));
  } else {
    text = std::format("The search was not exhaustive{}. It ran ", why_it_stopped(it.stop));
    text += it.depth > 0 ? std::format("every schedule{} with up to {}", part,
                                       counted(it.depth, "departure"))
                         : std::format("only some of the schedules{} with one departure", part);
    if (it.random_runs > 0) text += " and " + counted(it.random_runs, "random one");
  }
  append(text, ", with nothing over {} late (--lateness).", trace::in_words(it.lateness));
  if (it.tasks) {
    append(text, " The script does not end in time (--timeout), so each run was cut off after {}.",
           counted(*it.tasks, "task"));
  }
  if (it.unrepeatable > 0) {
    append(text, " {} did not come again on replay, and {} left out.",
           counted(it.unrepeatable, "outcome"), it.unrepeatable == 1 ? "is" : "are");
  } else if (it.unlisted_runs > 0) {
    append(text, " The outcomes of {} are not listed, for there are too many.",
           counted(it.unlisted_runs, "run"));
  }
  return text;
}

std::string exploration_as_text(const ExploreReport& report, std::string_view program,
                                const trace::TextStyle& style) {
  return Teller(report, program, style).tell();
}

}  // namespace glassloop
