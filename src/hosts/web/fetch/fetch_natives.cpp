// The bytes behind fetch: files, and in the real world HTTP.
#include <algorithm>
#include <array>
#include <map>

#include "hosts/natives.hpp"
#include "hosts/web/fetch/http_client.hpp"

namespace glassloop {

namespace {

Value to_buffer(v8::Isolate* isolate, std::string_view bytes) {
  v8::Local<v8::ArrayBuffer> buffer;
  if (!v8::ArrayBuffer::MaybeNew(isolate, bytes.size()).ToLocal(&buffer)) {
    return v8::Undefined(isolate);
  }
  std::ranges::copy(bytes, static_cast<char*>(buffer->Data()));
  return buffer;
}

// A realm's transfers. Each keeps the loop alive until its last news, or its abort.
class Transfers {
 public:
  explicit Transfers(Realm& realm)
      : realm_(&realm),
        client_(HttpClient::open([this](HttpNews news) { post(std::move(news)); })) {}

  std::int32_t start(HttpRequest request, Value listener) {
    const std::int32_t id = ++last_id_;
    waiting_.try_emplace(id, v8::Global<v8::Value>(realm_->isolate(), listener),
                         realm_->loop().keep_alive("HTTP request"));
    if (client_) {
      (*client_)->start(id, std::move(request));
    } else {
      post({id, HttpNews::Kind::failure, client_.error()});
    }
    return id;
  }

  void abort(std::int32_t id) {
    if (waiting_.erase(id) > 0 && client_) (*client_)->abort(id);
  }

 private:
  struct Waiting {
    v8::Global<v8::Value> listener;
    KeepAlive token;
  };

  void post(HttpNews news) {
    realm_->loop().post_from_any_thread(JobKind::io,
                                        [this, news = std::move(news)] { tell(news); });
  }

  void tell(const HttpNews& news) {
    const auto found = waiting_.find(news.transfer);
    if (found == waiting_.end()) return;
    v8::Isolate* isolate = realm_->isolate();
    const v8::HandleScope handles(isolate);
    const Value listener = found->second.listener.Get(isolate);
    if (news.kind >= HttpNews::Kind::end) waiting_.erase(found);
    std::array arguments{to_js(isolate, std::to_underlying(news.kind)),
                         to_buffer(isolate, news.bytes)};
    realm_->enter(Realm::Callee::host, listener, v8::Undefined(isolate), arguments);
  }

  Realm* realm_;
  std::int32_t last_id_ = 0;
  std::map<std::int32_t, Waiting> waiting_;
  std::expected<std::unique_ptr<HttpClient>, std::string> client_;  // last: its thread stops first
};

void read_bytes(Call call) {
  if (const auto bytes = call.realm().world().read_file(call.text(0))) {
    call.give(to_buffer(call.isolate(), *bytes));
  }
}

// Whatever host JavaScript does, a simulated run opens no socket.
void start_transfer(Call call) {
  if (call.realm().world().simulated()) return;
  HttpRequest request{.url = call.text(0), .method = call.text(1), .header_lines = {}, .body = {}};
  for (const auto line : std::views::split(call.bytes(2), '\n')) {
    request.header_lines.emplace_back(std::string_view(line));
  }
  if (call[3]->IsArrayBufferView()) request.body.emplace(std::string_view(call.bytes(3)));
  call.give(call.realm().state<Transfers>().start(std::move(request), call[4]));
}

void abort_transfer(Call call) { call.realm().state<Transfers>().abort(call.integer(0)); }

constexpr std::array natives{
    native<read_bytes>("readBytes"),
    native<start_transfer>("startTransfer"),
    native<abort_transfer>("abortTransfer"),
};

}  // namespace

Natives fetch_natives() { return natives; }

}  // namespace glassloop
