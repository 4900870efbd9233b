#include "engine/sources.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <format>

namespace glassloop {

namespace {

constexpr std::u16string_view line_ends = u"\n\r\u2028\u2029";

icu::UnicodeString to_icu(std::u16string_view text) { return {text}; }

int width_of(UChar32 character) {
  constexpr UChar32 soft_hyphen = 0xAD;
  constexpr auto invisible = U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK;
  const auto east_asian = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  if (east_asian == U_EA_FULLWIDTH || east_asian == U_EA_WIDE ||
      u_hasBinaryProperty(character, UCHAR_EMOJI_PRESENTATION)) {
    return 2;
  }
  return character != soft_hyphen && (U_GET_GC_MASK(character) & invisible) != 0 ? 0 : 1;
}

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

int display_width(std::u16string_view text) {
  const icu::UnicodeString string = to_icu(text);
  int width = 0;
  for (int i = 0; i < string.length(); i = string.moveIndex32(i, 1)) {
    width += width_of(string.char32At(i));
  }
  return width;
}

std::u16string to_utf16(v8::Isolate* isolate, v8::Local<v8::String> string) {
  std::u16string text(static_cast<std::size_t>(string->Length()), u'\0');
  string->WriteV2(isolate, 0, static_cast<std::uint32_t>(text.size()),
                  reinterpret_cast<std::uint16_t*>(text.data()));
  return text;
}

void Sources::add(v8::Isolate* isolate, v8::Local<v8::String> name, v8::Local<v8::String> text) {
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

Value origin_of(v8::Isolate* isolate, v8::Local<v8::Message> message) {
  if (message.IsEmpty() || !message->GetScriptResourceName()->IsString()) {
    return v8::Undefined(isolate);
  }
  const int line = message->GetLineNumber(isolate->GetCurrentContext()).FromMaybe(0);
  return make_record(isolate, {{"file", message->GetScriptResourceName()},
                               {"line", to_js(isolate, line)},
                               {"column", to_js(isolate, message->GetStartColumn())},
                               {"endColumn", to_js(isolate, message->GetEndColumn())}});
}

}  // namespace glassloop
