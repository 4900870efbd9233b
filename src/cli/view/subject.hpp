#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/script_options.hpp"
#include "trace/reports.hpp"

namespace glassloop::view {

/// What a page shows. viewer/model/start.ts is the other side.
struct Subject {
  struct Recording {
    std::string key;
    std::string reel;  ///< JSON, which an export packs.
  };

  /// The `Start`, as JSON.
  std::string start;
  std::vector<Recording> recordings;
};

/// The built-in lessons.
Subject lessons();
/// A script, a saved trace, or a folder of lessons.
Checked<Subject> subject_of(const ScriptOptions& options, const Script& script);

/// Whether the command was given no FILE, and so shows the built-in lessons.
bool shows_lessons(const ScriptOptions& options);
/// The folder from which the page names its files.
std::filesystem::path folder_of(const ScriptOptions& options);

/// With `live`, the page asks its server for whatever run it has no recording of.
void write_page(const Subject& subject, bool live, const trace::Writer& write);

}  // namespace glassloop::view
