#include "engine/sources.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <format>

#include "engine/display_width.hpp"

namespace glassloop {

namespace {

constexpr std::u16string_view line_ends = u"\n\r\u2028\u2029";

icu::UnicodeString to_icu(std::u16string_view text) { return {text}; }

// Spaces as wide as the text. Tabs stay, so that they line up whatever their width.
std::string blank(std::u16string_view text) {
  std::string spaces;
  for (const auto part : std::views::split(text, u'\t')) {
    spaces.append(static_cast<std::size_t>(display_width(std::u16string_view(part))), ' ') += '\t';
  }
  if (!spaces.empty()) spaces.pop_back();
  return spaces;
}

}  // namespace

std::u16string to_utf16(v8::Isolate* isolate, v8::Local<v8::String> string) {
  std::u16string text(static_cast<std::size_t>(string->Length()), u'\0');
  string->WriteV2(isolate, 0, static_cast<std::uint32_t>(text.size()),
                  reinterpret_cast<std::uint16_t*>(text.data()));
  return text;
}

void Sources::add(v8::Isolate* isolate, v8::Local<v8::String> name, v8::Local<v8::String> text) {
  if (texts_.empty()) first_ = to_text(isolate, name);
  texts_[to_text(isolate, name)].Reset(isolate, text);
}

std::optional<std::u16string> Sources::line(v8::Isolate* isolate, const Position& at) const {
  const auto found = texts_.find(at.file);
  if (found == texts_.end() || at.line < 1) return std::nullopt;
  const std::u16string text = to_utf16(isolate, found->second.Get(isolate));
  std::u16string_view rest = text;
  for (int line = 1; line < at.line; ++line) {
    const std::size_t end = rest.find_first_of(line_ends);
    if (end == std::u16string_view::npos) return std::nullopt;
    rest.remove_prefix(end + (rest.substr(end).starts_with(u"\r\n") ? 2 : 1));
  }
  return std::u16string(rest.substr(0, rest.find_first_of(line_ends)));
}

std::string Sources::excerpt(v8::Isolate* isolate, const Position& at) const {
  constexpr std::size_t reach = 100;
  std::string heading = std::format("{}:{}\n", at.file, at.line);
  std::optional<std::u16string> whole = line(isolate, at);
  if (!whole) return heading;
  // A file of junk must not be able to drive the terminal.
  std::ranges::replace_if(
      *whole, [](char16_t unit) { return unit != u'\t' && u_charType(unit) == U_CONTROL_CHAR; },
      u'\uFFFD');

  const std::u16string_view text = *whole;
  const auto column = std::min(static_cast<std::size_t>(std::max(at.column, 0)), text.size());
  const std::size_t first = column > reach ? column - reach : 0;
  const std::u16string before =
      (first > 0 ? u"…" : u"") + std::u16string(text.substr(first, column - first));
  const std::u16string_view after = text.substr(column, reach);
  const int marked = display_width(
      after.substr(0, static_cast<std::size_t>(std::max(at.end_column - at.column, 0))));

  to_icu(before).append(after).toUTF8String(heading);
  return std::format("{}{}\n{}{}\n", heading, column + reach < text.size() ? "…" : "",
                     blank(before),
                     std::string(static_cast<std::size_t>(std::max(marked, 1)), '^'));
}

std::string Sources::text(v8::Isolate* isolate, const std::string& file) const {
  const auto found = texts_.find(file);
  return found == texts_.end() ? "" : to_text(isolate, found->second.Get(isolate));
}

void Sources::set_insertions(const std::string& file, std::span<const Insertion> insertions) {
  std::vector<Shift>& shifts = shifts_[file];
  shifts.clear();
  for (const Insertion& insertion : insertions) {
    const bool same_line = !shifts.empty() && shifts.back().insertion.line == insertion.line;
    shifts.push_back(
        {insertion, same_line ? shifts.back().earlier + shifts.back().insertion.length : 0});
  }
}

int Sources::original_column(const std::string& file, int line, int column) const {
  const auto found = shifts_.find(file);
  if (found == shifts_.end()) return column;
  const auto after = std::ranges::upper_bound(
      found->second, std::pair(line, column), {},
      [](const Shift& shift) { return std::pair(shift.insertion.line, shift.insertion.column); });
  if (after == found->second.begin() || std::prev(after)->insertion.line != line) return column;
  const auto& [insertion, earlier] = *std::prev(after);
  return std::max(column - insertion.length, insertion.column) - earlier;
}

Position Sources::position(v8::Isolate* isolate, v8::Local<v8::StackFrame> frame) const {
  Position at{to_text(isolate, frame->GetScriptName()), frame->GetLineNumber()};
  at.column = original_column(at.file, at.line, frame->GetColumn() - 1);
  return at;
}

std::string Sources::line_in_words(v8::Isolate* isolate) const {
  constexpr int most_frames = 16;
  constexpr std::string_view packages = "/node_modules/";
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate, most_frames);
  for (int i = 0; i < stack->GetFrameCount(); ++i) {
    const Position at = position(isolate, stack->GetFrame(isolate, static_cast<std::uint32_t>(i)));
    if (at.file.empty() || at.file.starts_with(internal_scheme)) continue;
    if (at.file == first_) return std::format("line {}", at.line);
    const std::size_t package = at.file.rfind(packages);
    const std::size_t start =
        package == std::string::npos ? at.file.rfind('/') + 1 : package + packages.size();
    return std::format("line {} of {}", at.line, at.file.substr(start));
  }
  return {};
}

Value Sources::origin(v8::Isolate* isolate, v8::Local<v8::Message> message) const {
  if (message.IsEmpty() || !message->GetScriptResourceName()->IsString()) {
    return v8::Undefined(isolate);
  }
  const std::string file = to_text(isolate, message->GetScriptResourceName());
  const int line = message->GetLineNumber(isolate->GetCurrentContext()).FromMaybe(0);
  const auto column = [&](int given) { return to_js(isolate, original_column(file, line, given)); };
  return make_record(isolate, {{"file", message->GetScriptResourceName()},
                               {"line", to_js(isolate, line)},
                               {"column", column(message->GetStartColumn())},
                               {"endColumn", column(message->GetEndColumn())}});
}

}  // namespace glassloop
