#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/guard.hpp"
#include "engine/output.hpp"
#include "engine/watcher.hpp"
#include "glassloop/chooser.hpp"
#include "glassloop/observer.hpp"
#include "world/script_world.hpp"

namespace glassloop {

enum class Host : std::uint8_t { node, browser };

/// A real user click on what `selector` matches, `at` after the page has loaded.
struct Click {
  std::string selector;
  Milliseconds at;
  /// `at` counts from the start of the run instead, so the click may come while the page loads.
  bool from_start = false;
};

/// A script, and all that it can learn of the process that runs it.
struct Script {
  Host host = Host::node;
  /// An absolute path, or for text that has no file a name such as "[eval]".
  std::string name;
  /// The source, if it is not to be read from `name`.
  std::optional<std::string> text;
  std::vector<std::string> arguments;
  /// Options of Node's own that we take too, as "--name" or "--name=value".
  std::vector<std::string> node_options;
  /// As "NAME=value".
  std::vector<std::string> environment;
  std::string directory;
  std::string program_path;
  std::vector<Click> clicks;
  /// Whether a page is cross-origin isolated, and so has SharedArrayBuffer.
  bool isolated = true;
  /// A lone script's page has a button.
  bool staged = false;
  /// A page draws on every beat while it has work.
  bool animated = false;
  /// A long chain of `queueMicrotask` callbacks costs virtual time, so that an endless one gets on.
  bool paced = false;
  /// Makes Math.random repeatable.
  std::optional<std::uint64_t> seed;
  /// Standard input, for simulated runs, which all get the same. Without it, that is empty.
  std::shared_ptr<RecordedInput> input;
};

/// How long a page is animated for at most.
inline constexpr std::chrono::seconds longest_animation{20};

struct Ending;
struct Isolate;
struct Surroundings;
using RunAgent = std::function<Ending(const Surroundings&)>;

/// What a run is connected to. Workers write to `output` from their own threads.
struct Surroundings {
  ScriptWorld* world;
  Output* output;
  Chooser* chooser = nullptr;
  Observer* observer = nullptr;
  Watcher* watcher = nullptr;
  Limits limits;
  /// For a browser: end with a frame, as a page would, though no script asked for one.
  bool closing_frame = false;
  /// If set, the run takes the isolate that is here, and leaves its own if that can be used again.
  /// Runs that share one must have the same thread, host and limit of memory.
  std::shared_ptr<Isolate>* spare = nullptr;
  /// If set, it is called on each agent's thread in place of `run`, and can give that agent an
  /// observer and a watcher. The main agent is number 0.
  std::function<Ending(int agent, Surroundings, const RunAgent& run)> around_agent;
};

struct Ending {
  enum class Cause : std::uint8_t {
    finished,
    out_of_time,
    out_of_memory,
    interrupted,
    stranded,  ///< It would have waited for ever.
  };

  Cause cause = Cause::finished;
  int status = 0;                      ///< The script's own, if it finished.
  std::string where;                   ///< The line and stack at which it was stopped, if any.
  std::vector<std::string> holders;    ///< What was keeping its loop alive.
  std::string blocked;                 ///< If nothing could go on: who waits for what.
  std::optional<std::string> refusal;  ///< Why the script could not even be read.
  bool wrong_host = false;             ///< It failed on a global that the other host has.
};

/// Whether a file of that name is an HTML page.
bool is_page(const std::string& name);

/// Runs a script to its end, in a fresh realm, on the calling thread.
Ending run_script(const Script& script, const Surroundings& surroundings);

/// Where the script that the calling thread is running has got to: "line 4", or outside its first
/// file "line 4 of lockfile/index.js". It is empty if none of the user's code is on the stack.
std::string current_line();

}  // namespace glassloop
