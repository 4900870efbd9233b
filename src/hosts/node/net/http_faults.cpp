#include "hosts/node/net/http_faults.hpp"

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace glassloop {

namespace {

using Text = std::string_view;

constexpr Text bad_token = "HPE_INVALID_HEADER_TOKEN";
constexpr Text bad_length = "HPE_INVALID_CONTENT_LENGTH";
constexpr Text bad_encoding = "HPE_INVALID_TRANSFER_ENCODING";
constexpr Text bad_version = "HPE_INVALID_VERSION";
constexpr Text bad_url = "HPE_INVALID_URL";
constexpr Text no_return = "HPE_CR_EXPECTED";
constexpr Text strict = "HPE_STRICT";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
bool is_hex(char c) { return is_digit(c) || (is_letter(c) && (c | ' ') <= 'f'); }
bool is_space(char c) { return c == ' ' || c == '\t'; }
bool is_blank(char c) { return c == ' '; }
bool is_visible(char c) { return c > ' ' && c < '\x7f'; }
bool is_text(char c) { return is_visible(c) || is_space(c) || (c & '\x80') != 0; }
bool is_in_line(char c) { return c != '\r' && c != '\n'; }
bool is_token(char c) { return is_digit(c) || is_letter(c) || Text("!#$%&'*+-.^_`|~").contains(c); }

// Walks a line that may be unfinished. It stops at the first fault, or where the text runs out.
class Scanner {
 public:
  explicit Scanner(Text text) : text_(text) {}

  [[nodiscard]] bool going() const { return !fault_ && at_ < text_.size(); }
  [[nodiscard]] bool sees(char wanted) const { return going() && text_[at_] == wanted; }
  [[nodiscard]] HttpFault fault() const { return fault_; }

  void refuse(HttpFault fault) {
    if (!fault_ && fault) fault_ = {fault.code, fault.reason, at_};
  }
  void refuse_next(Text code, Text reason) {
    if (going()) refuse({code, reason});
  }
  void stop() { text_ = text_.substr(0, at_); }
  bool skip(char wanted) { return sees(wanted) && ++at_ > 0; }
  Text run(bool (*wanted)(char), std::size_t most = Text::npos) {
    const std::size_t start = at_;
    while (going() && at_ - start < most && wanted(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }
  void expect(Text wanted, Text code, Text reason) {
    for (const char c : wanted) {
      if (!skip(c)) refuse_next(code, reason);
    }
  }
  Text expect_some(bool (*wanted)(char), std::size_t most, Text code, Text reason) {
    const Text found = run(wanted, most);
    if (found.empty()) refuse_next(code, reason);
    return found;
  }
  /// Takes as much as begins one of the methods.
  Text method() {
    const auto begins_one = [&](std::size_t size) {
      return std::ranges::any_of(
          http_methods, [&](Text name) { return name.starts_with(text_.substr(0, size)); });
    };
    while (going() && begins_one(at_ + 1)) ++at_;
    return text_.substr(0, at_);
  }

 private:
  Text text_;
  std::size_t at_ = 0;
  HttpFault fault_;
};

void scan_version(Scanner& line) {
  line.expect("HTTP/", "HPE_INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/");
  const Text major = line.expect_some(is_digit, 1, bad_version, "Invalid major version");
  line.expect(".", bad_version, "Expected dot");
  const Text minor = line.expect_some(is_digit, 1, bad_version, "Invalid minor version");
  constexpr std::array<Text, 4> known{"09", "10", "11", "20"};
  if (!minor.empty() && !std::ranges::contains(known, std::string(major).append(minor)))
    line.refuse({bad_version, "Invalid HTTP version"});
}

void scan_request_line(Scanner& line) {
  const Text method = line.method();
  if (!std::ranges::contains(http_methods, method))
    line.refuse_next("HPE_INVALID_METHOD", "Invalid method encountered");
  line.expect(" ", "HPE_INVALID_METHOD", "Expected space after method");
  line.run(is_blank);
  const Text target = line.run([](char c) { return c != ' ' && is_in_line(c); });
  if (target.empty() && !line.sees(' ')) line.refuse_next(bad_url, "Invalid characters in url");
  if (line.going()) line.refuse(target_fault(method, target));
  if (line.skip('\r')) {  // HTTP/0.9 names no version
    line.expect("\n", bad_url, "Expected CRLF");
    return;
  }
  if (line.skip('\n')) line.stop();
  line.run(is_blank);
  scan_version(line);
  line.expect("\r", bad_version, "Expected CRLF after version");
  line.expect("\n", strict, "Expected CRLF after version");
}

void scan_status_line(Scanner& line) {
  scan_version(line);
  line.expect(" ", bad_version, "Expected space after version");
  if (line.run(is_digit, 3).size() < 3)
    line.refuse_next("HPE_INVALID_STATUS", "Invalid status code");
  if (line.skip(' ')) {
    line.run(is_in_line);
    line.expect("\r", no_return, "Missing expected CR after response line");
  } else {
    line.expect("\r", "HPE_INVALID_STATUS", "Invalid response status");
  }
  line.expect("\n", strict, "Expected LF after CR");
}

void scan_field(Scanner& line, bool request, HttpFraming& framing) {
  if (line.skip('\r')) {
    line.expect("\n", strict, "Expected LF after headers");
    return;
  }
  if (line.sees('\n')) line.refuse_next(bad_token, "Invalid header field char");
  const Text name = line.expect_some(is_token, Text::npos, bad_token, "Invalid header token");
  const auto is_name = [&](Text lower) { return is_named(name, lower); };
  constexpr std::array<Text, 5> special{"connection", "content-length", "proxy-connection",
                                        "transfer-encoding", "upgrade"};
  if (line.sees(' ') && std::ranges::any_of(special, is_name))
    line.refuse_next(bad_token, "Invalid header field char");
  line.expect(":", bad_token, "Invalid header token");
  const Text value = trimmed(line.run(is_text));
  if (line.going()) line.refuse(framing.add(request, name, value));
  if (line.sees('\n') && !value.empty())
    line.refuse_next(no_return, "Missing expected CR after header value");
  line.expect("\r", bad_token, "Invalid header value char");
  if (value.empty()) line.expect("\n", strict, "Expected LF after CR");
  if (!value.empty())
    line.expect("\n", "HPE_LF_EXPECTED", "Missing expected LF after header value");
  if (line.sees(' ') || line.sees('\t')) {
    line.refuse_next(bad_token, value.empty() ? "Invalid header value char"
                                              : "Unexpected whitespace after header value");
  }
}

void scan_extensions(Scanner& line) {
  Text otherwise = "Invalid character in chunk size";
  Text unended = "Missing expected CR after chunk size";
  Text code = "HPE_INVALID_CHUNK_SIZE";
  while (line.skip(';')) {
    if (line.sees(' ') || line.sees('\r'))
      line.refuse_next(strict, "Invalid character in chunk extensions");
    line.run(is_token);
    code = strict;
    otherwise = "Invalid character in chunk extensions name";
    unended = "Missing expected CR after chunk extension name";
    if (!line.skip('=')) continue;
    line.run(is_token);
    otherwise = "Invalid character in chunk extensions value";
    unended = "Missing expected CR after chunk extension value";
    if (!line.skip('"')) continue;
    const auto is_quoted = [](char c) { return is_text(c) && c != '"' && c != '\\'; };
    for (line.run(is_quoted); line.skip('\\'); line.run(is_quoted))
      line.expect_some(is_text, 1, strict, "Invalid quoted-pair in chunk extensions quoted value");
    line.expect("\"", strict, "Invalid character in chunk extensions quoted value");
    otherwise = "Invalid character in chunk extensions quote value";
  }
  if (line.sees('\n')) line.refuse_next(no_return, unended);
  line.expect("\r", code, otherwise);
  line.expect("\n", strict, "Expected LF after chunk size");
}

bool overflows(Text digits, int base) {
  std::uint64_t value = 0;
  return std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value,
                         base)
             .ec == std::errc::result_out_of_range;
}

void scan_chunk_line(Scanner& line, HttpPart part) {
  if (part == HttpPart::next_chunk) {
    if (line.sees('\n')) line.refuse_next(no_return, "Missing expected CR after chunk data");
    line.expect("\r\n", strict, "Expected LF after chunk data");
  }
  const Text size = line.expect_some(is_hex, Text::npos, "HPE_INVALID_CHUNK_SIZE",
                                     "Invalid character in chunk size");
  if (overflows(size, 16)) line.refuse({"HPE_INVALID_CHUNK_SIZE", "Chunk size overflow"});
  scan_extensions(line);
}

}  // namespace

bool is_named(Text text, Text lower) {
  return text.size() == lower.size() &&
         ::strncasecmp(std::to_address(text.begin()), std::to_address(lower.begin()),
                       text.size()) == 0;
}

Text trimmed(Text text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

HttpFault HttpFraming::add(bool request, Text name, Text value) {
  if (is_named(name, "content-length")) {
    if (has_encoding) return {bad_length, "Content-Length can't be present with Transfer-Encoding"};
    if (value.empty()) return {bad_length, "Empty Content-Length"};
    if (std::exchange(has_length, true))
      return {"HPE_UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length"};
    if (overflows(value, 10)) return {bad_length, "Content-Length overflow"};
    if (!std::ranges::all_of(value, is_digit))
      return {bad_length, "Invalid character in Content-Length"};
  } else if (is_named(name, "transfer-encoding")) {
    if (has_length) return {bad_encoding, "Transfer-Encoding can't be present with Content-Length"};
    if (value.empty()) return {bad_encoding, "Empty Transfer-Encoding"};
    has_encoding = true;
    for (const auto coding : std::views::split(value, ',')) {
      if (chunked && request) return {bad_encoding, "Invalid `Transfer-Encoding` header value"};
      chunked = is_named(trimmed(Text(coding)), "chunked");
    }
  } else if (is_named(name, "upgrade") && !value.empty()) {
    has_upgrade = true;
  }
  return {};
}

HttpFault target_fault(Text method, Text target) {
  const auto* const odd = std::ranges::find_if_not(target, is_visible);
  if (odd != target.end() && (*odd == '\t' || *odd == '\f'))
    return {bad_url, "Invalid characters in url"};
  if (method != "CONNECT" && !target.starts_with('/') && !target.starts_with('*')) {
    const Text rest(std::ranges::find_if_not(target, is_letter), target.end());
    if (rest.size() == target.size()) return {bad_url, "Unexpected start char in url"};
    if (rest.empty() || rest == ":" || rest == ":/") return {bad_url, "Invalid characters in url"};
    if (!rest.starts_with("://")) return {bad_url, "Unexpected char in url schema"};
  }
  if (odd == target.end()) return {};
  const Text before(target.begin(), odd);
  if (before.contains('#')) return {bad_url, "Invalid char in url fragment start"};
  return {bad_url, before.contains('?') ? "Invalid char in url query" : "Invalid char in url path"};
}

HttpFault extension_fault(Text extension) {
  Scanner line(extension);
  scan_extensions(line);
  return line.fault();
}

HttpFault find_fault(bool request, HttpPart part, HttpFraming framing, Text text) {
  Scanner line(text);
  if (part == HttpPart::start_line && request && text.starts_with("PRI * HTTP/2.0\r\n"))
    return {"HPE_PAUSED_H2_UPGRADE", "Pause on PRI/Upgrade"};
  if (part == HttpPart::first_field && line.sees(' '))
    line.refuse_next("HPE_UNEXPECTED_SPACE", "Unexpected space after start line");
  if (part == HttpPart::start_line) {
    (request ? scan_request_line : scan_status_line)(line);
  } else if (is_chunk_line(part)) {
    scan_chunk_line(line, part);
  } else {
    scan_field(line, request, framing);
  }
  return line.fault();
}

}  // namespace glassloop
