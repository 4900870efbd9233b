#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace glassloop {

struct HttpRequest {
  std::string url;
  std::string method;
  std::vector<std::string> header_lines;
  std::optional<std::string> body;
};

/// A transfer gives its head, the pieces of its body, and its end. A failure can come at any point.
struct HttpNews {
  /// In the order of `News` in fetch/curl-transport.ts.
  enum class Kind : std::uint8_t { head, body, end, failure };

  std::int32_t transfer;
  Kind kind;
  std::string
      bytes;  ///< The status line and headers as sent, some of the decoded body, or the reason.
};

/// HTTP and HTTPS by libcurl, on one thread of its own. It follows no redirect.
class HttpClient {
 public:
  /// Called on the client's thread, and never after the client's destructor has returned.
  using Listener = std::move_only_function<void(HttpNews)>;

  /// Loads libcurl, which would otherwise add milliseconds to every start. The error says why not.
  static std::expected<std::unique_ptr<HttpClient>, std::string> open(Listener listener);

  HttpClient() = default;
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  /// Drops the transfers that are under way, without waiting for their servers.
  virtual ~HttpClient() = default;

  virtual void start(std::int32_t transfer, HttpRequest request) = 0;
  /// News that is already on its way may still come.
  virtual void abort(std::int32_t transfer) = 0;
};

}  // namespace glassloop
