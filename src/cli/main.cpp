#include <v8-initialization.h>

#include <CLI/CLI.hpp>
#include <format>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "cli/view/errands.hpp"
#include "trace/findings.hpp"

namespace glassloop {
namespace {

void add_test_options(CLI::App& command, std::vector<std::string>& given) {
  const auto add = [&](const char* name, const char* help) {
    const auto keep = [&given, name](const std::vector<std::string>& values) {
      for (const std::string& value : values) given.push_back(std::format("{}={}", name, value));
    };
    return command.add_option_function<std::vector<std::string>>(name, keep, help)
        ->allow_extra_args(false)
        ->group("For node:test");
  };
  add("--test-name-pattern", "Run only the tests whose name matches. Repeatable")
      ->option_text("REGEXP");
  add("--test-skip-pattern", "Leave out the tests whose name matches. Repeatable")
      ->option_text("REGEXP");
  add("--test-reporter", "How to print the results (default: spec)")
      ->check(CLI::IsMember({"spec", "tap", "dot", "junit"}))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->expected(1)
      ->option_text("spec|tap|dot|junit");
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& description,
                      ScriptOptions& options) {
  CLI::App& command = *app.add_subcommand(name, description);
  command.usage(std::format("Usage: glassloop {} [OPTIONS] FILE [ARGS...]", name));
  command
      .add_option("FILE", options.rest,
                  "The script, or - for standard input. What follows it is the script's")
      ->type_name("");
  command.positionals_at_end();
  command.add_option("-e,--eval", options.code, "Run CODE in place of a FILE")->type_name("CODE");
  command
      .add_option("--host", options.host,
                  "Whose event loop and globals to use (default: browser for a page, else node)")
      ->check(CLI::IsMember({"node", "browser"}))
      ->option_text("node|browser");
  command
      .add_option("--click", options.clicks,
                  "Click as a user would, MS after the page loads. Repeatable")
      ->allow_extra_args(false)
      ->option_text("SELECTOR@MS");
  command.add_flag("--no-isolation", options.no_isolation,
                   "Make the page not cross-origin isolated, which takes SharedArrayBuffer away");
  auto* seed = command
                   .add_option("--seed", options.seed,
                               "Seed Math.random and crypto (default: 0 when simulated)")
                   ->option_text("N");
  command
      .add_option("--schedule", options.schedule,
                  "Replay a schedule, given as text or a file, on the virtual clock")
      ->option_text("S")
      ->excludes(seed);
  command.add_option("--timeout", options.timeout, "Stop the script after this much real time")
      ->type_name("10s");
  command.add_option("--max-memory", options.max_memory, "Stop the script past this much memory")
      ->type_name("512M");
  add_test_options(command, options.node_options);
  return command;
}

CLI::App& add_run_command(CLI::App& app, RunOptions& options) {
  CLI::App& run =
      add_command(app, "run", "Run a script, on the real clock or a virtual one", options);
  run.footer("Example: glassloop run --simulate --host browser examples/order.js");
  run.add_flag("--simulate", options.simulate,
               "Use a virtual clock, which jumps when the loop would sleep");
  run.add_option("--save-schedule", options.save_schedule,
                 "Write the run's schedule to a file. Implies --simulate")
      ->type_name("FILE");
  run.add_option("--trace", options.trace, "Record the run's jobs in a file, for explain to read")
      ->type_name("FILE");
  run.add_flag("--report", options.report, "Print what went wrong, at exit or on Ctrl-C");
  return run;
}

void add_repeats(CLI::App& command, TraceOptions& options) {
  command
      .add_option("--repeats", options.repeats,
                  "Record each statement this often before folding it (default: 100)")
      ->check(CLI::Range(1, INT32_MAX))
      ->option_text("N");
}

CLI::App& add_view_command(CLI::App& app, ViewOptions& options) {
  CLI::App& view = add_command(
      app, "view", "Watch the loop run in a browser: the lessons, a script, a trace or a folder",
      options);
  view.usage("Usage: glassloop view [OPTIONS] [FILE [ARGS...]]");
  view.footer("Example: glassloop view examples/late-timer.js");
  view.add_option("--port", options.port,
                  "Listen on this port, or with 0 on any (default: 4747 if it is free)")
      ->check(CLI::Range(0, UINT16_MAX))
      ->option_text("N");
  view.add_flag("--no-open", options.no_open, "Only print the address");
  add_repeats(view, options);
  return view;
}

CLI::App& add_explain_command(CLI::App& app, ExplainOptions& options) {
  CLI::App& explain = add_command(
      app, "explain",
      "Tell a script's run, or a saved trace, step by step, and say what went wrong", options);
  explain.footer("Example: glassloop explain --host browser examples/order.js");
  explain.add_option("--format", options.format, "text, json, perfetto or html (default: text)")
      ->check(CLI::IsMember({"text", "json", "perfetto", "html"}))
      ->option_text("FORMAT");
  explain.add_option("-o,--output", options.output, "Write to a file")->type_name("FILE");
  explain.add_flag("--statements", options.statements, "Tell every statement and call");
  explain
      .add_option("--why", options.why,
                  "Give the chain of causes behind the console line that contains TEXT")
      ->type_name("TEXT");
  add_repeats(explain, options);
  std::vector<std::string> kinds(trace::finding_kinds.begin(), trace::finding_kinds.end());
  kinds.emplace_back("any");
  explain
      .add_option("--fail-on", options.fail_on,
                  "Exit 1 if there is a finding of one of these kinds, or of any")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(kinds))
      ->option_text("KIND,...");
  return explain;
}

CLI::App& add_explore_command(CLI::App& app, ExploreOptions& options) {
  constexpr int most_jobs = 512;
  CLI::App& explore = add_command(
      app, "explore", "Run a script in the orders that its host allows, and list what can happen",
      options);
  explore.footer("Example: glassloop explore --runs 500 store.test.js");
  explore.add_option("--format", options.format, "text or json (default: text)")
      ->check(CLI::IsMember({"text", "json"}))
      ->option_text("FORMAT");
  explore.add_option("-o,--output", options.output, "Write to a file")->type_name("FILE");
  const std::array searching{
      explore.add_option("--runs", options.runs, "Stop after this many runs")
          ->check(CLI::Range(std::int64_t{1}, std::int64_t{1'000'000'000'000}))
          ->option_text("N"),
      explore
          .add_option("--time", options.time, "Stop after this long (default: 10s, without --runs)")
          ->type_name("30s"),
      explore.add_option("--lateness", options.lateness, "How late a job may be (default: 20ms)")
          ->type_name("20ms"),
      explore.add_option("--shard", options.shard, "Do the Kth of N parts of the search")
          ->type_name("K/N")};
  explore
      .add_option("--jobs", options.jobs, "Use this many processes (default: one for each core)")
      ->check(CLI::Range(1, most_jobs))
      ->option_text("N");
  auto* expect_one =
      explore.add_flag("--expect-one", options.expect_one, "Fail if there is a second outcome");
  auto* merge =
      explore.add_flag("--merge", options.merge,
                       "Join the JSON results of shards, which are given in place of FILE");
  merge->excludes(expect_one)->excludes("--eval")->excludes("--schedule");
  for (CLI::Option* option : searching) option->excludes(merge)->excludes("--schedule");
  return explore;
}

int report_usage_error(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> unknown = app.remaining(true);
  const auto commands = app.get_subcommands();
  const std::string help = std::format(". See glassloop {}--help",
                                       commands.empty() ? "" : commands.front()->get_name() + " ");
  if (unknown.empty()) {
    complain(error.what(), help);
  } else {
    const std::string& word = unknown.front();
    complain(std::format("unknown {} {:?}", word.starts_with('-') ? "option" : "command", word),
             help);
  }
  return exit_status::usage;
}

int run_program(int count, char** arguments) {
  CLI::App app("Glassloop: a JavaScript event loop that you can see through", "glassloop");
  app.set_version_flag("--version",
                       std::format("glassloop {} (V8 {}; follows Node 26 and Chromium 156)",
                                   GLASSLOOP_VERSION, v8::V8::GetVersion()));
  app.require_subcommand(0, 1);
  RunOptions run_options;
  ExplainOptions explain_options;
  const CLI::App& run = add_run_command(app, run_options);
  add_explain_command(app, explain_options);
  ExploreOptions explore_options;
  const CLI::App& explore = add_explore_command(app, explore_options);
  ViewOptions view_options;
  const CLI::App& view = add_view_command(app, view_options);
  std::optional<std::string> errand;
  app.add_option(std::string(view::errand_option), errand)->group("");
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report_usage_error(app, error);
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return exit_status::usage;
  }

  handle_fatal_errors();
  explain_options.words = view_options.words = {arguments + (errand ? 3 : 1), arguments + count};
  const Checked<int> status = [&] {
    if (run.parsed()) return run_command(run_options);
    if (explore.parsed()) return explore_command(explore_options);
    if (errand)
      return view::run_errand(
          *errand, view.parsed() ? static_cast<TraceOptions&>(view_options) : explain_options);
    return view.parsed() ? view_command(view_options) : explain_command(explain_options);
  }();
  if (status) return *status;
  complain(status.error().message);
  return status.error().status;
}

}  // namespace
}  // namespace glassloop

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws only while parsing
int main(int count, char** arguments) { return glassloop::run_program(count, arguments); }
