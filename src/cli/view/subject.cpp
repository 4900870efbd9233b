#include "cli/view/subject.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "cli/terminal.hpp"
#include "cli/tracing.hpp"
#include "cli/view/embedded.hpp"
#include "trace/json_text.hpp"
#include "trace/words.hpp"
#include "world/files.hpp"

namespace glassloop::view {

namespace {

namespace fs = std::filesystem;
using trace::json_string;

constexpr std::size_t largest_source = std::size_t{8} << 20;
constexpr std::size_t most_lesson_files = 500;

Checked<std::string> read_source(const fs::path& file) {
  auto text = read_whole_file(file, largest_source);
  if (!text && text.error() == std::errc::file_too_large)
    return refuse(exit_status::failure, "{} is over the 8 MB that the viewer shows", file.string());
  if (!text)
    return refuse(exit_status::failure, "cannot read {}: {}", file.string(),
                  text.error().message());
  if (text->starts_with("\xFF\xFE") || text->starts_with("\xFE\xFF"))
    return refuse(exit_status::failure, "{} is saved as UTF-16. Save it as UTF-8", file.string());
  return std::move(*text);
}

bool is_lesson_file(const fs::path& file) {
  constexpr std::array extensions{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".html", ".htm"};
  return std::ranges::contains(extensions, file.extension()) || file.filename() == "README.md";
}

Checked<Subject> lessons_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "node_modules") {
      entry.disable_recursion_pending();
    } else if (std::error_code broken; is_lesson_file(name) && entry->is_regular_file(broken)) {
      files.push_back(entry->path());
    }
    if (files.size() > most_lesson_files) {
      return refuse(exit_status::failure, "{} has over the {} files that a folder of lessons may",
                    folder.string(), most_lesson_files);
    }
  }
  if (error)
    return refuse(exit_status::failure, "cannot read {}: {}", folder.string(), error.message());
  if (std::ranges::all_of(files, [](const fs::path& file) { return file.extension() == ".md"; }))
    return refuse(exit_status::failure, "{} has no script or page in it", folder.string());

  std::ranges::sort(files);
  std::string start = R"({"follows":true,"lessons":{)";
  trace::Comma comma;
  for (const fs::path& file : files) {
    const Checked<std::string> text = read_source(file);
    if (!text) return std::unexpected(text.error());
    trace::append(start, "{}{}:{}", comma(), json_string(file.lexically_relative(folder).string()),
                  json_string(*text));
  }
  return Subject{start + "}}"};
}

Checked<Subject> saved_trace(const Script& script) {
  const Checked<trace::Trace> trace = read_trace(script);
  if (!trace) return std::unexpected(trace.error());
  const Checked<trace::Story> story = story_of(*trace, script);
  if (!story) return std::unexpected(story.error());
  const fs::path first = story->files.size() > 1 ? trace::path_of(story->files[1].name) : "";
  std::string reel;
  trace::write_reel(*story, first.parent_path().string(),
                    [&](std::string_view text) { reel += text; });
  return Subject{std::format(R"({{"trace":{}}})", json_string(trace->header.script)),
                 {{"trace", std::move(reel)}}};
}

}  // namespace

Subject lessons() { return {std::format(R"({{"lessons":{}}})", lessons_text())}; }

bool shows_lessons(const ScriptOptions& options) { return !options.code && options.rest.empty(); }

fs::path folder_of(const ScriptOptions& options) {
  if (shows_lessons(options)) return "/glassloop-lessons";
  std::error_code ignored;
  fs::path file = fs::weakly_canonical(options.code ? "." : options.rest.front(), ignored);
  if (fs::is_directory(file, ignored)) return file;
  return fs::is_regular_file(file, ignored) ? file.parent_path() : fs::current_path(ignored);
}

Checked<Subject> subject_of(const ScriptOptions& options, const Script& script) {
  std::error_code ignored;
  if (!script.text && fs::is_directory(script.name, ignored)) return lessons_in(folder_of(options));
  if (is_saved_trace(script)) return saved_trace(script);
  const Checked<std::string> text = script.text ? *script.text : read_source(script.name);
  if (!text) return std::unexpected(text.error());
  Script seeded = script;
  const Checked<Schedule> schedule = schedule_from(options, seeded);
  if (!schedule) return std::unexpected(schedule.error());

  const std::string entry =
      script.text ? script.name : fs::weakly_canonical(script.name, ignored).filename().string();
  std::string start = std::format(R"({{"follows":{},"script":{{"entry":{},"text":{})", !script.text,
                                  json_string(entry), json_string(*text));
  if (options.host || script.host == Host::browser)
    trace::append(start, R"(,"host":"{}")", script.host == Host::browser ? "browser" : "node");
  if (options.schedule) trace::append(start, R"(,"schedule":{})", json_string(to_text(*schedule)));
  return Subject{start + "}}"};
}

void write_page(const Subject& subject, bool live, const trace::Writer& write) {
  // In JSON a "<" can only be inside a string, where this escape means the same.
  const auto data = [&](std::string_view json) {
    write(R"(<script type="application/json">)");
    for (std::size_t at = 0; (at = json.find('<')) != std::string_view::npos;
         json.remove_prefix(at + 1)) {
      write(std::string(json.substr(0, at)) + "\\u003c");
    }
    write(json);
    write("</script>\n");
  };
  std::string keys;
  trace::Comma comma;
  for (const auto& recording : subject.recordings)
    keys.append(comma()).append(json_string(recording.key));
  write(page_text());
  data(std::format(R"({{"live":{},"recorded":[{}],"start":{}}})", live, keys, subject.start));
  for (const auto& recording : subject.recordings) data(recording.reel);
}

}  // namespace glassloop::view
