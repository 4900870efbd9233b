#include "hosts/node/net/http_spelling.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace glassloop {

namespace {

using Text = std::string_view;

Text take_word(Text& text) {
  const Text word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

// `protocol` is such as "HTTP/1.1", or empty.
int version_of(Text protocol) {
  return protocol.empty() ? 9 : ((protocol[5] - '0') * 10) + protocol[7] - '0';
}

// Only 1.1 keeps a connection open without being asked.
Text nearest_protocol(int version) { return version == 11 ? "HTTP/1.1" : "HTTP/1.0"; }

HttpSpelling request_line(Text line) {
  const Text method = take_word(line);
  line = trimmed(line);
  const Text target = take_word(line);
  const int version = version_of(trimmed(line));
  return {std::format("{} {} {}\r\n", method, target, nearest_protocol(version)),
          std::string(target), version};
}

HttpSpelling status_line(Text line) {
  const int version = version_of(take_word(line));
  const Text status = take_word(line);
  return {std::format("{} {} \r\n", nearest_protocol(version), status), std::string(line), version};
}

HttpSpelling field(Text line) {
  if (line.empty()) return {"\r\n"};
  const Text name = line.substr(0, line.find(':'));
  const Text value = trimmed(line.substr(name.size() + 1));
  std::string plain = is_named(name, "content-length") ? std::string(value) : "x";
  for (const auto item : std::views::split(value, ',')) {
    const Text word = trimmed(Text(item));
    const auto is = [&](Text known) { return is_named(word, known); };
    if (!is_named(name, "content-length"))
      plain.append(",").append(
          is("close") || is("keep-alive") || is("upgrade") || is("chunked") ? word : "x");
  }
  return {std::format("{}: {}\r\n", name, plain), std::string(value)};
}

}  // namespace

std::optional<HttpSpelling> respell(bool request, HttpPart part, HttpFraming framing,
                                    HttpLeniency leniency, Text line) {
  const bool has_return = line.ends_with('\r');
  if (has_return) line.remove_suffix(1);
  std::string checked(line);
  if (leniency != HttpLeniency::none && part != HttpPart::start_line) {
    const auto is_excused = [&](char c) {
      return (c > 0 && c < ' ' && c != '\r' && c != '\t') || c == '\x7f' ||
             (c == 0 && leniency == HttpLeniency::head);
    };
    std::replace_if(std::ranges::find(checked, ':'), checked.end(), is_excused, 'x');
  }
  checked += has_return || leniency == HttpLeniency::head ? "\r\n" : "\n";
  if (find_fault(request, part, framing, checked)) return std::nullopt;
  if (part != HttpPart::start_line) return field(line);
  return request ? request_line(line) : status_line(line);
}

}  // namespace glassloop
