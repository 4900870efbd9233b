#include <algorithm>
#include <format>
#include <ranges>

#include "trace/lanes.hpp"
#include "trace/narrator.hpp"
#include "trace/outline.hpp"
#include "trace/reports.hpp"
#include "trace/words.hpp"

namespace glassloop::trace {

namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "32";
constexpr std::size_t any_length = 4000;
constexpr std::size_t most_workers_shown = 4;

std::string_view colour_of(std::string_view kind) {
  if (kind == "script") return "34";
  if (kind == "microtask") return "35";
  if (kind == "tick") return "36";
  if (kind == "frame" || kind == "idle") return green;
  if (kind == "end") return red;
  return kind == "repeat" || kind == "wait" || kind == "loop" || kind == "…" ? dim : "33";
}

class Page {
 public:
  Page(const TextStyle& style, const Writer& write)
      : colour_(style.colour),
        columns_(static_cast<std::size_t>(std::clamp(style.columns, 40, 140))),
        write_(&write) {}
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page() { (*write_)(text_); }

  [[nodiscard]] std::string paint(std::string_view code, std::string_view text) const {
    return colour_ ? std::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
  }

  void line(std::string_view text = {}) {
    text_.append(text) += '\n';
    drain_if_full(text_, *write_);
  }

  /// Writes `lead`, which takes `indent` columns, and wraps `text` beside and below it.
  void paragraph(std::string lead, std::size_t indent, std::string_view text) {
    std::size_t used = indent;
    for (const auto part : std::views::split(text, ' ')) {
      const std::string_view word(part);
      const std::size_t width = std::ranges::all_of(word, [](char letter) { return letter > 0; })
                                    ? word.size()
                                    : width_of(word);
      if (used > indent && used + 1 + width > columns_) {
        line(std::exchange(lead, std::string(indent, ' ')));
        used = indent;
      }
      if (used > indent) lead += ' ';
      used += width + (used > indent ? 1 : 0);
      lead += word;
    }
    line(lead);
  }

  // The log on the left, and the sentence beside it, or under it on a narrow terminal.
  void table(const std::vector<Row>& rows) {
    constexpr std::size_t what_width = 24;
    constexpr std::size_t narrowest_sentence = 36;
    const std::size_t number_width = std::to_string(rows.size()).size() + 1;
    const std::size_t log_width = number_width + 11 + 12 + what_width + 2;
    const bool beside = log_width + narrowest_sentence <= columns_;
    line(paint(dim, std::format("{:>{}} {:>10}  {:<10}{:<{}}{}", "#", number_width, "time", "kind",
                                "what", beside ? what_width + 2 : 0, beside ? "why" : "")));
    for (const auto& [index, row] : std::views::enumerate(rows)) {
      std::string what = row.what;
      for (std::size_t most = what_width - 1; width_of(what) > what_width; --most)
        what = printable(row.what, most);
      const std::string log = std::format(
          "{:>{}} {}  {}{}", index + 1, number_width,
          paint(dim, std::format("{:>10}", in_words(row.time.time_since_epoch()))),
          paint(colour_of(row.kind), std::format("{:<10}", row.kind)), paint(bold, what));
      if (beside) {
        paragraph(log + std::string(what_width + 2 - width_of(what), ' '), log_width, row.sentence);
      } else {
        line(log);
        paragraph(std::string(number_width + 3, ' '), number_width + 3, row.sentence);
      }
    }
  }

 private:
  bool colour_;
  std::size_t columns_;
  const Writer* write_;
  std::string text_;
};

bool has_trouble(const Story& story) {
  return !story.findings.empty() ||
         std::ranges::contains(story.trace->events, EventType::error, &Event::type);
}

void add_findings(Page& page, const Story& story, const std::string& folder) {
  constexpr std::size_t most_shown = 20;
  const auto thrown = std::ranges::find_if(story.trace->events, [](const Event& event) {
    return event.type == EventType::error && event.numbers[0] == 0;
  });
  if (thrown != story.trace->events.end()) {
    page.paragraph(
        page.paint(red, "Uncaught") + " ", 9,
        std::format("{} ({})", printable(thrown->texts[0], 200), story.line_of(thrown->place)));
    if (!story.findings.empty()) page.line();
  } else if (story.findings.empty() && story.trace->agent == 0 &&
             std::ranges::none_of(story.workers, has_trouble)) {
    page.line(page.paint(green, "No findings."));
  }
  for (const Event* finding : story.findings | std::views::take(most_shown)) {
    const auto& [kind, message, fix] = finding->texts;
    const Place& place = story.place(finding->place);
    std::string_view file = story.file(finding->place).name;
    if (file.starts_with("file://")) file.remove_prefix(std::string_view("file://").size());
    if (!folder.empty() && file.starts_with(folder + "/")) file.remove_prefix(folder.size() + 1);
    const std::string where =
        place.line == 0 ? "" : std::format("  {}:{}", printable(file, any_length), place.line);
    page.line(page.paint(red, printable(kind, 40)) + where +
              (finding->numbers[0] > 1 ? std::format("  ({})", counted(finding->numbers[0], "time"))
                                       : ""));
    std::string_view source = story.source_line(finding->place);
    source.remove_prefix(std::min(source.find_first_not_of(" \t"), source.size()));
    if (!source.empty())
      page.line(page.paint(dim, std::format("  {} | {}", place.line, printable(source, 80))));
    page.paragraph("  ", 2, printable(message, any_length));
    page.paragraph("  " + page.paint(bold, "Fix:") + " ", 7, printable(fix, any_length));
    if (finding != story.findings.back()) page.line();
  }
  if (story.findings.size() > most_shown) {
    page.line(std::format(
        "And {}. --format json lists them all.",
        counted(static_cast<std::int64_t>(story.findings.size() - most_shown), "more finding")));
  }
}

void add_all_findings(Page& page, const Story& story, const std::string& folder) {
  add_findings(page, story, folder);
  bool first = !has_trouble(story);
  for (const Story& worker :
       story.workers | std::views::filter(has_trouble) | std::views::take(most_workers_shown)) {
    if (!std::exchange(first, false)) page.line();
    page.line(std::format("In {}:", agent_in_words(story, worker.trace->agent)));
    add_findings(page, worker, folder);
  }
}

void add_workers(Page& page, const Story& story, bool statements) {
  const std::size_t shown = statements ? story.workers.size() : most_workers_shown;
  for (const Story& worker : story.workers | std::views::take(shown)) {
    const std::string_view file = worker.files.size() > 1 ? worker.files[1].name : "";
    page.line(std::format("{} {}",
                          page.paint(bold, capitalised(agent_in_words(story, worker.trace->agent))),
                          printable(file.substr(file.rfind('/') + 1), any_length)));
    for (const std::string& note : worker.notes)
      page.paragraph("Note: ", 6, printable(note, any_length));
    page.table(statements ? every_step(worker) : outline(worker));
    page.line(Narrator(worker).ending());
    page.line();
  }
  if (story.workers.size() <= shown) return;
  page.line(std::format(
      "And {}. --statements gives them all.",
      counted(std::ssize(story.workers) - static_cast<std::int64_t>(shown), "more worker")));
  page.line();
}

std::string output_summary(const Story& story) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t longest_line = 40;
  const auto quoted = [](const std::string& line) { return printable(line, longest_line); };
  if (story.console.empty()) return "It printed nothing.";
  if (story.console.size() > most_lines) {
    return std::format("It printed {}, the last being: {}",
                       counted(std::ssize(story.console), "line"), quoted(story.console.back()));
  }
  return "It printed: " + (story.console | std::views::transform(quoted) |
                           std::views::join_with(std::string_view(", ")) |
                           std::ranges::to<std::string>());
}

// Each job of the chain is told twice: where it was made, and why it then ran.
std::vector<Row> causes(const Story& story, const Step& printing) {
  const Narrator narrator(story);
  std::map<JobId, const Step*> starts;
  std::map<JobId, const Step*> makers;
  for (const Step& step : story.steps) {
    if (step.type == Step::Type::start) starts[step.job] = &step;
    for (const Event* effect : step.effects) {
      if (effect->type == EventType::created) makers[effect->job] = &step;
    }
  }
  std::vector<Row> rows;
  const auto add = [&](Step step, std::vector<const Event*> effects) {
    step.effects = std::move(effects);
    if (step.type == Step::Type::start && !step.effects.empty())
      step = {Step::Type::effect, step.time, step.job, 0, 0, step.event, step.effects};
    rows.push_back({step.time, std::string(narrator.kind(step)), narrator.what(step),
                    narrator.sentence(step)});
  };
  add(printing, printing.effects);
  for (JobId id = printing.job; id != JobId::none; id = story.job(id).cause) {
    const Job& job = story.job(id);
    if (starts.contains(id)) add(*starts[id], {});
    if (makers.contains(id)) {
      add(*makers[id], {*std::ranges::find(makers[id]->effects, id, &Event::job)});
    }
    if (job.indirect_cause)
      rows.push_back({job.created, "repeat", "folded",
                      "Jobs that repeat, and are not listed, lead from there to here."});
  }
  std::ranges::reverse(rows);
  return rows;
}

}  // namespace

void write_findings(const Story& story, const TextStyle& style, const Writer& write) {
  Page page(style, write);
  add_all_findings(page, story, style.folder);
}

void write_text(const Story& story, const TextStyle& style, const Writer& write) {
  const Header& header = story.trace->header;
  Page page(style, write);
  page.line(std::format(
      "{} {}, on the {} clock", page.paint(bold, printable(header.script, any_length)),
      story.browser() ? "in a browser" : "on Node", header.simulated ? "virtual" : "real"));
  for (const std::string& note : story.notes)
    page.paragraph("Note: ", 6, printable(note, any_length));
  page.line();
  add_all_findings(page, story, style.folder);
  page.line();
  page.table(style.statements ? every_step(story) : outline(story));
  page.line();
  add_workers(page, story, style.statements);
  const bool told = !story.steps.empty() && story.steps.back().type == Step::Type::end;
  page.paragraph("", 0, (told ? "" : Narrator(story).ending() + " ") + output_summary(story));
}

bool write_why(const Story& story, std::string_view text, const TextStyle& style,
               const Writer& write) {
  const auto prints_it = [&](const Event& event) {
    return event.type == EventType::output && event.texts[0].contains(text);
  };
  const std::string whole_line = std::string(text) + "\n";
  auto first = std::ranges::find_if(story.trace->events, [&](const Event& event) {
    return prints_it(event) && event.texts[0] == whole_line;
  });
  if (first == story.trace->events.end())
    first = std::ranges::find_if(story.trace->events, prints_it);
  if (first == story.trace->events.end()) {
    return std::ranges::any_of(
        story.workers, [&](const Story& worker) { return write_why(worker, text, style, write); });
  }

  Page page(style, write);
  const auto matches = std::ranges::count_if(story.trace->events, prints_it);
  const std::string_view line =
      std::string_view(first->texts[0])
          .substr(0, first->texts[0].size() - (first->texts[0].ends_with('\n') ? 1 : 0));
  page.paragraph(
      "", 0,
      std::format("Why \"{}\" was printed at {}{}:", printable(line, 200),
                  in_words(first->time.time_since_epoch()),
                  matches > 1 ? std::format(" (one of {} matches)", with_commas(matches)) : ""));
  page.line();
  const auto step = std::ranges::find_if(
      story.steps, [&](const Step& one) { return std::ranges::contains(one.effects, &*first); });
  if (step == story.steps.end()) {
    page.paragraph("", 0,
                   "It was printed by code that repeats, in a stretch that the trace has folded. A "
                   "larger --repeats unfolds it.");
    return true;
  }
  Step printing = *step;
  printing.effects = {&*first};
  const std::vector<Row> rows = causes(story, printing);
  page.table(style.statements ? rows : shortened(rows));
  return true;
}

}  // namespace glassloop::trace
