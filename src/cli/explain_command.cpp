#include <algorithm>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "cli/tracing.hpp"
#include "cli/view/export.hpp"
#include "trace/reports.hpp"
#include "world/files.hpp"

namespace glassloop {

namespace {

Checked<void> write_report(const trace::Story& story, const ExplainOptions& options,
                           const trace::Writer& write) {
  trace::TextStyle style = options.output ? trace::TextStyle() : text_style(Output::Stream::out);
  style.statements = options.statements;
  if (options.why) {
    if (trace::write_why(story, *options.why, style, write)) return {};
    return refuse(exit_status::failure, "the script printed no line that contains {:?}",
                  *options.why);
  }
  if (options.format == "json") {
    trace::write_json(story, write);
  } else if (options.format == "perfetto") {
    trace::write_perfetto(story, write);
  } else {
    trace::write_text(story, style, write);
  }
  return {};
}

Checked<void> deliver(const ExplainOptions& options,
                      const std::function<Checked<void>(const trace::Writer&)>& report) {
  if (!options.output) {
    StandardOutput output;
    return report([&](std::string_view text) { output.write(Output::Stream::out, text); });
  }
  FileDraft draft(*options.output);
  if (auto written = report([&](std::string_view text) { draft.write(text); }); !written)
    return written;
  if (const auto error = draft.commit())
    return refuse(exit_status::failure, "cannot write {}: {}", *options.output, error.message());
  return {};
}

}  // namespace

Checked<int> explain_command(ExplainOptions options) {
  if (options.why && options.format != "text")
    return refuse(exit_status::usage, "--why answers in text, and takes no other --format");
  if (options.format == "html" && !options.fail_on.empty())
    return refuse(exit_status::usage, "--fail-on judges one run, and a page holds many");
  limit_by_default(options);
  const Checked<Limits> limits = limits_from(options);
  if (!limits) return std::unexpected(limits.error());
  const Checked<Script> script = script_from(options);
  if (!script) return std::unexpected(script.error());
  if (const auto safe = check_not_input(options.output, "--output", *script); !safe)
    return std::unexpected(safe.error());

  if (options.format == "html") {
    return deliver(options,
                   [&](const trace::Writer& write) {
                     return view::subject_of(options, *script)
                         .and_then([&](const view::Subject& subject) {
                           return view::write_export(subject, options, write);
                         });
                   })
        .transform([] { return 0; });
  }

  const TraceSettings settings{.repeats = options.repeats,
                               .wanted_output = options.why.value_or("")};
  const Checked<trace::Trace> traced = is_saved_trace(*script)
                                           ? read_trace(*script)
                                           : trace_script(*script, *limits, options, settings);
  if (!traced) return std::unexpected(traced.error());
  const Checked<trace::Story> story = story_of(*traced, *script);
  if (!story) return std::unexpected(story.error());

  const auto has_fault = [&](const trace::Story& lane) {
    return std::ranges::any_of(lane.findings, [&](const trace::Event* finding) {
      return std::ranges::contains(options.fail_on, finding->texts[0]) ||
             std::ranges::contains(options.fail_on, "any");
    });
  };
  const bool fails = has_fault(*story) || std::ranges::any_of(story->workers, has_fault);
  return deliver(options,
                 [&](const trace::Writer& write) { return write_report(*story, options, write); })
      .transform([&] { return fails ? exit_status::failure : 0; });
}

}  // namespace glassloop
