#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/node/net/http_faults.hpp"
#include "hosts/node/net/http_spelling.hpp"

namespace glassloop {

/// Reads the HTTP/1 messages of one connection. Beast parses them, and this refuses what Node's
/// parser refuses besides, with Node's error.
class HttpParser {
 public:
  enum class Found : std::uint8_t { nothing, head, body, end, fault };

  struct Step {
    Found found;
    std::size_t used;       ///< Of the input. It is all used if nothing was found.
    std::string_view body;  ///< Part of the input.
  };

  /// What has been found so far of the present message.
  struct Message {
    int method_or_status = 0;  ///< A method is an index into `http_methods`.
    int version = 0;           ///< 11 for HTTP/1.1.
    bool upgrade = false;
    bool keep_alive = false;
    bool complete = false;
    /// Its target or reason, and then the name and value of each header or trailer, end to end.
    std::string text;
    std::vector<std::uint32_t> ends;
    HttpFault fault;
  };

  /// The names and values of a head must come to less than `largest_head`.
  static std::unique_ptr<HttpParser> make(bool requests, std::size_t largest_head,
                                          HttpLeniency leniency);
  HttpParser() = default;
  HttpParser(const HttpParser&) = delete;
  HttpParser& operator=(const HttpParser&) = delete;
  virtual ~HttpParser() = default;

  /// Reads up to the next thing worth telling. A fault is final.
  virtual Step parse(std::string_view input) = 0;
  /// Whether the stream's end completes the present message, rather than cutting it short.
  [[nodiscard]] virtual bool ends_with_stream() const = 0;
  /// Expects a new message, whatever was left of the last.
  virtual void restart() = 0;
  [[nodiscard]] virtual const Message& message() const = 0;
};

}  // namespace glassloop
