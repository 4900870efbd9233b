#include <v8-initialization.h>

#include <CLI/CLI.hpp>
#include <format>

#include "cli/run_command.hpp"
#include "cli/terminal.hpp"

namespace glassloop {
namespace {

CLI::App& add_run_command(CLI::App& app, RunOptions& options) {
  CLI::App& run = *app.add_subcommand("run", "Run a script, on the real clock or a virtual one");
  run.usage("Usage: glassloop run [OPTIONS] FILE [ARGS...]");
  run.footer("Example: glassloop run --simulate --host browser examples/order.js");
  run.add_option("FILE", options.rest,
                 "The script, or - for standard input. What follows it is the script's")
      ->type_name("");
  run.positionals_at_end();
  run.add_option("-e,--eval", options.code, "Run CODE in place of a FILE")->type_name("CODE");
  run.add_option("--host", options.host, "Whose event loop and globals to use (default: node)")
      ->check(CLI::IsMember({"node", "browser"}))
      ->option_text("node|browser");
  run.add_flag("--simulate", options.simulate,
               "Use a virtual clock, which jumps when the loop would sleep");
  auto* seed =
      run.add_option("--seed", options.seed, "Seed Math.random (default: 0 when simulated)")
          ->type_name("N");
  run.add_option("--schedule", options.schedule,
                 "Replay a schedule, given as text or a file. Implies --simulate")
      ->type_name("S")
      ->excludes(seed);
  run.add_option("--save-schedule", options.save_schedule,
                 "Write the run's schedule to a file. Implies --simulate")
      ->type_name("FILE");
  run.add_option("--timeout", options.timeout,
                 "Stop after this much real time, with status 124 (default: 60s when simulated)")
      ->type_name("10s");
  run.add_option("--max-memory", options.max_memory,
                 "Stop past this much memory, with status 125 (default: 2G when simulated)")
      ->type_name("512M");
  return run;
}

int run_program(int count, char** arguments) {
  CLI::App app("Glassloop: a JavaScript event loop that you can see through", "glassloop");
  app.set_version_flag("--version",
                       std::format("glassloop {} (V8 {}; follows Node 26 and Chromium 156)",
                                   GLASSLOOP_VERSION, v8::V8::GetVersion()));
  RunOptions options;
  const CLI::App& run = add_run_command(app, options);
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::vector<std::string> unknown = app.remaining(true);
    const std::string help = run.parsed() ? ". See glassloop run --help" : ". See glassloop --help";
    if (unknown.empty()) {
      complain(error.what(), help);
    } else {
      const std::string& word = unknown.front();
      complain(std::format("unknown {} {:?}", word.starts_with('-') ? "option" : "command", word),
               help);
    }
    return exit_status::usage;
  }
  if (run.parsed()) return run_command(options);
  std::cerr << app.help();
  return exit_status::usage;
}

}  // namespace
}  // namespace glassloop

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws only while parsing
int main(int count, char** arguments) { return glassloop::run_program(count, arguments); }
