#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace glassloop {

/// What every command that runs a script takes, as typed.
struct ScriptOptions {
  std::optional<std::string> code;
  /// FILE, unless there is `code`, and then the script's own arguments.
  std::vector<std::string> rest;
  std::optional<std::string> host;
  std::vector<std::string> clicks;
  /// As Node would be given them.
  std::vector<std::string> node_options;
  bool no_isolation = false;
  std::optional<std::string> schedule;
  std::optional<std::string> seed;
  std::optional<std::string> timeout;
  std::optional<std::string> max_memory;
};

struct RunOptions : ScriptOptions {
  bool simulate = false;
  std::optional<std::string> save_schedule;
  std::optional<std::string> trace;
  bool report = false;
};

/// What `explain` and `view` share.
struct TraceOptions : ScriptOptions {
  std::int32_t repeats = 100;
  /// The whole command line, which each run that the viewer asks for is started with.
  std::vector<std::string> words;
};

struct ViewOptions : TraceOptions {
  std::optional<int> port;
  bool no_open = false;
};

struct ExplainOptions : TraceOptions {
  std::string format = "text";
  std::optional<std::string> output;
  std::optional<std::string> why;
  std::vector<std::string> fail_on;
  bool statements = false;
};

struct ExploreOptions : ScriptOptions {
  std::string format = "text";
  std::optional<std::string> output;
  std::optional<std::uint64_t> runs;
  std::optional<std::string> time;
  std::optional<std::size_t> jobs;
  std::optional<std::string> lateness;
  std::string shard = "1/1";
  bool expect_one = false;
  /// `rest` is then the files to merge.
  bool merge = false;
};

}  // namespace glassloop
