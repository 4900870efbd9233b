#include "cli/view/server.hpp"

#include <httplib.h>

#include <array>
#include <ranges>
#include <semaphore>

#include "cli/terminal.hpp"
#include "cli/view/child.hpp"
#include "cli/view/errands.hpp"
#include "trace/json_text.hpp"

namespace glassloop::view {

using namespace std::chrono_literals;

namespace {

using httplib::Request;
using httplib::Response;
using httplib::StatusCode;

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 4747;
constexpr std::size_t largest_request = std::size_t{32} << 20;
constexpr std::ptrdiff_t most_runs = 4;
constexpr std::size_t connections = 16;

constexpr const char* plain_text = "text/plain; charset=utf-8";

void deliver(Response& response, Checked<std::string> body, const char* type = plain_text) {
  response.status = body ? StatusCode::OK_200 : StatusCode::UnprocessableContent_422;
  response.set_content(std::move(body ? *body : body.error().message), body ? type : plain_text);
}

// Takes as long wherever the two differ.
bool same_secret(std::string_view given, std::string_view secret) {
  int difference = given.size() == secret.size() ? 0 : 1;
  for (const auto [one, other] : std::views::zip(given, secret)) difference |= one ^ other;
  return difference == 0;
}

class Server {
 public:
  Server(const ViewOptions& options, const Site& site, std::string root)
      : options_(&options), site_(&site), root_(std::move(root)) {
    // The library's default would let a second server share the port.
    http_.set_socket_options(
        [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    // NOLINTNEXTLINE(cppcoreguidelines-owning-memory): the server takes it
    http_.new_task_queue = [] { return new httplib::ThreadPool(connections); };
    http_.set_tcp_nodelay(true);
    http_.set_payload_max_length(largest_request);
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Content-Security-Policy", "frame-ancestors 'none'"},
                               {"Cross-Origin-Opener-Policy", "same-origin"},
                               {"Cross-Origin-Resource-Policy", "same-origin"},
                               {"Referrer-Policy", "same-origin"},
                               {"X-Content-Type-Options", "nosniff"}});
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      const std::string_view refusal = check(request);
      if (refusal.empty()) return httplib::Server::HandlerResponse::Unhandled;
      response.set_header("Connection", "close");
      response.status = StatusCode::Forbidden_403;
      response.set_content(std::string(refusal), plain_text);
      return httplib::Server::HandlerResponse::Handled;
    });
    http_.Get(root_, std::bind_front(&Server::page, this));
    http_.Post(root_ + "start", std::bind_front(&Server::start, this));
    http_.Post(root_ + "stamps", std::bind_front(&Server::stamps, this));
    http_.Post(root_ + "trace", std::bind_front(&Server::errand, this, trace_errand));
    http_.Post(root_ + "explore", std::bind_front(&Server::errand, this, explore_errand));
    http_.Post(root_ + "export", std::bind_front(&Server::errand, this, export_errand));
  }

  Checked<void> run() {
    // A steady port lets the browser keep the editor's text from one launch to the next.
    port_ = options_->port.value_or(usual_port);
    if (port_ == 0 || !http_.bind_to_port(loopback, port_)) {
      if (options_->port.value_or(0) != 0) {
        return refuse(exit_status::failure,
                      "cannot listen on port {}: {}. --port 0 takes any free one", port_,
                      std::generic_category().message(errno));
      }
      // A failed bind leaves the library's server unusable until this.
      http_.stop();
      port_ = http_.bind_to_any_port(loopback);
    }
    if (port_ > 0) site_->listening(std::format("http://{}:{}{}", loopback, port_, root_));
    if (port_ > 0 && http_.listen_after_bind()) return {};
    return refuse(exit_status::failure, "cannot listen on {}", loopback);
  }

 private:
  /// Gives why the request is refused, or nothing.
  [[nodiscard]] std::string_view check(const Request& request) const {
    // Any port passes, so that a forwarded one works. A name that is rebound to loopback does not.
    const std::string host = request.get_header_value("Host");
    const std::string name = host.substr(0, host.find(':'));
    if (name != loopback && name != "localhost")
      return "This server answers only as 127.0.0.1 or localhost.\n";
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
      return "This server answers only its own page.\n";
    if (!same_secret(std::string_view(request.path).substr(0, root_.size()), root_))
      return "Use the whole address that `glassloop view` printed. It changes with each launch.\n";
    return {};
  }

  void page(const Request& /*request*/, Response& response) const {
    const auto html = [](const Subject& subject) {
      std::string text;
      write_page(subject, true, [&](std::string_view piece) { text += piece; });
      return text;
    };
    deliver(response, site_->subject().transform(html), "text/html; charset=utf-8");
    site_->visited();
  }

  void start(const Request& /*request*/, Response& response) const {
    deliver(response,
            site_->subject().transform([](const Subject& subject) { return subject.start; }));
  }

  /// For each file, named on a line, a word that changes when the file does. "" names FILE.
  void stamps(const Request& request, Response& response) const {
    const std::filesystem::path folder = folder_of(*options_);
    std::string text;
    for (const std::string& name : trace::lines_of(request.body)) {
      std::error_code ignored;
      const auto file = name.empty() && !options_->rest.empty()
                            ? std::filesystem::path(options_->rest[0])
                            : folder / name;
      trace::append(text, "{}/{}\n",
                    std::filesystem::last_write_time(file, ignored).time_since_epoch().count(),
                    std::filesystem::file_size(file, ignored));
    }
    deliver(response, text);
  }

  void errand(std::string_view kind, const Request& request, Response& response) {
    while (!runs_.try_acquire_for(10ms)) {
      if (request.is_connection_closed()) return;
    }
    Checked<std::string> result =
        ask_child(*options_, kind, request.body, request.is_connection_closed);
    runs_.release();
    deliver(response, std::move(result));
  }

  const ViewOptions* options_;
  const Site* site_;
  std::string root_;
  int port_ = 0;
  std::counting_semaphore<most_runs> runs_{most_runs};
  httplib::Server http_;
};

}  // namespace

Checked<void> serve(const ViewOptions& options, const Site& site) {
  std::array<std::uint64_t, 2> token{};
  if (::getentropy(token.data(), sizeof token) != 0)
    return refuse(exit_status::failure, "the system gave no random bytes for the token");
  return Server(options, site, std::format("/{:016x}{:016x}/", token[0], token[1])).run();
}

}  // namespace glassloop::view
