#include "hosts/web/fetch/http_client.hpp"

#include <curl/curl.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "world/files.hpp"

namespace glassloop {

namespace {

constexpr const char* library_name = "libcurl.so.4";
constexpr long connections_per_host = 6;  // as in Chromium
constexpr int longest_poll_milliseconds = 1000;

// The functions of libcurl. It stays loaded, since a resolver's thread can outlive its transfer.
class Curl {
  void* library_ = ::dlopen(library_name, RTLD_NOW | RTLD_LOCAL);
  bool complete_ = library_ != nullptr;

  template <typename Function>
  Function* find(const char* name) {
    void* found = complete_ ? ::dlsym(library_, name) : nullptr;
    complete_ = found != nullptr;
    return reinterpret_cast<Function*>(found);
  }

 public:
// NOLINTBEGIN(cppcoreguidelines-macro-usage,bugprone-macro-parentheses): it declares a member
#define GLASSLOOP_CURL(name) \
  decltype(curl_##name)* name = find<decltype(curl_##name)>("curl_" #name)
  // NOLINTEND(cppcoreguidelines-macro-usage,bugprone-macro-parentheses)
  GLASSLOOP_CURL(global_init);
  GLASSLOOP_CURL(easy_init);
  GLASSLOOP_CURL(easy_setopt);
  GLASSLOOP_CURL(easy_strerror);
  GLASSLOOP_CURL(easy_cleanup);
  GLASSLOOP_CURL(slist_append);
  GLASSLOOP_CURL(slist_free_all);
  GLASSLOOP_CURL(multi_init);
  GLASSLOOP_CURL(multi_setopt);
  GLASSLOOP_CURL(multi_add_handle);
  GLASSLOOP_CURL(multi_remove_handle);
  GLASSLOOP_CURL(multi_perform);
  GLASSLOOP_CURL(multi_info_read);
  GLASSLOOP_CURL(multi_poll);
  GLASSLOOP_CURL(multi_wakeup);
  GLASSLOOP_CURL(multi_cleanup);
#undef GLASSLOOP_CURL
  bool usable = complete_ && global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
};

const Curl& curl() {
  static const Curl loaded;
  return loaded;
}

class Transfer {
 public:
  Transfer(CURLM* multi, std::int32_t id, HttpRequest request, HttpClient::Listener& listener)
      : multi_(multi), id_(id), request_(std::move(request)), listener_(&listener) {
    for (const std::string& line : request_.header_lines) {
      headers_ = curl().slist_append(headers_, line.c_str());
    }
    set(CURLOPT_URL, request_.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_CUSTOMREQUEST, request_.method.c_str());
    set(CURLOPT_NOBODY, request_.method == "HEAD" ? 1L : 0L);
    set(CURLOPT_HTTPHEADER, headers_);
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L);  // or an abort would wait for a name to resolve
    set(CURLOPT_ERRORBUFFER, error_.data());
    set(CURLOPT_HEADERFUNCTION, &receive<&Transfer::add_header_line>);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &receive<&Transfer::add_to_body>);
    set(CURLOPT_WRITEDATA, this);
    if (request_.body) {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body->size()));
      set(CURLOPT_POSTFIELDS, request_.body->data());
    }
    if (curl().multi_add_handle(multi_, easy_) != CURLM_OK) finish(CURLE_FAILED_INIT);
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() {
    curl().multi_remove_handle(multi_, easy_);
    curl().easy_cleanup(easy_);
    curl().slist_free_all(headers_);
  }

  [[nodiscard]] CURL* handle() const { return easy_; }

  void finish(CURLcode result) {
    if (result == CURLE_OK && has_head_) {
      tell(HttpNews::Kind::end, {});
    } else if (size_ > largest_file) {
      tell(HttpNews::Kind::failure, "the response is larger than 256 MB");
    } else if (result == CURLE_OK) {
      tell(HttpNews::Kind::failure, "the response ended inside its headers");
    } else {
      tell(HttpNews::Kind::failure, error_[0] != 0 ? error_.data() : curl().easy_strerror(result));
    }
  }

 private:
  void set(CURLoption option, auto value) { curl().easy_setopt(easy_, option, value); }
  void tell(HttpNews::Kind kind, std::string bytes) { (*listener_)({id_, kind, std::move(bytes)}); }

  template <void (Transfer::*take)(std::string_view)>
  static std::size_t receive(const char* data, std::size_t /*one*/, std::size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    transfer.size_ += size;
    if (transfer.size_ > largest_file) return 0;
    (transfer.*take)({data, size});
    return size;
  }

  // Interim responses, whose status starts with 1, and trailers are dropped.
  void add_header_line(std::string_view line) {
    if (has_head_) return;
    if (line != "\r\n" && line != "\n") {
      received_ += line;
      return;
    }
    std::string head = std::exchange(received_, {});
    has_head_ = head[head.find(' ') + 1] != '1';
    if (has_head_) tell(HttpNews::Kind::head, std::move(head));
  }

  void add_to_body(std::string_view bytes) { tell(HttpNews::Kind::body, std::string(bytes)); }

  CURLM* multi_;
  std::int32_t id_;
  HttpRequest request_;
  HttpClient::Listener* listener_;
  CURL* easy_ = curl().easy_init();
  curl_slist* headers_ = nullptr;
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::string received_;
  std::size_t size_ = 0;
  bool has_head_ = false;
};

class CurlClient final : public HttpClient {
 public:
  explicit CurlClient(Listener listener) : listener_(std::move(listener)) {
    curl().multi_setopt(multi_, CURLMOPT_MAX_HOST_CONNECTIONS, connections_per_host);
    thread_ = std::jthread([this](const std::stop_token& closing) { serve(closing); });
  }
  CurlClient(const CurlClient&) = delete;
  CurlClient& operator=(const CurlClient&) = delete;
  ~CurlClient() override {
    thread_.request_stop();
    curl().multi_wakeup(multi_);
    thread_.join();
    curl().multi_cleanup(multi_);
  }

  void start(std::int32_t transfer, HttpRequest request) override {
    order(transfer, std::move(request));
  }
  void abort(std::int32_t transfer) override { order(transfer, std::nullopt); }

 private:
  using Orders = std::vector<std::pair<std::int32_t, std::optional<HttpRequest>>>;

  void order(std::int32_t transfer, std::optional<HttpRequest> request) {
    const std::scoped_lock lock(mutex_);
    orders_.emplace_back(transfer, std::move(request));
    curl().multi_wakeup(multi_);
  }

  Orders take_orders() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(orders_, {});
  }

  void serve(const std::stop_token& closing) {
    std::map<std::int32_t, Transfer> transfers;
    while (!closing.stop_requested()) {
      for (auto& [id, request] : take_orders()) {
        if (request) {
          transfers.try_emplace(id, multi_, id, std::move(*request), listener_);
        } else {
          transfers.erase(id);
        }
      }
      int count = 0;
      curl().multi_perform(multi_, &count);
      while (const CURLMsg* done = curl().multi_info_read(multi_, &count)) {
        const auto found = std::ranges::find(
            transfers, done->easy_handle, [](const auto& entry) { return entry.second.handle(); });
        found->second.finish(done->data.result);
        transfers.erase(found);
      }
      curl().multi_poll(multi_, nullptr, 0, longest_poll_milliseconds, nullptr);
    }
  }

  Listener listener_;
  CURLM* multi_ = curl().multi_init();
  std::mutex mutex_;
  Orders orders_;
  std::jthread thread_;
};

}  // namespace

std::expected<std::unique_ptr<HttpClient>, std::string> HttpClient::open(Listener listener) {
  if (!curl().usable) return std::unexpected(std::string("cannot load ") + library_name);
  return std::make_unique<CurlClient>(std::move(listener));
}

}  // namespace glassloop
