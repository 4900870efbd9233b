// The Node host's way to its HTTP parsers.
#include <array>

#include "hosts/natives.hpp"
#include "hosts/node/net/http_parser.hpp"

namespace glassloop {

namespace {

using Found = HttpParser::Found;

// `Report` in http-parser.ts.
struct Report {
  std::int32_t found, used, body_size, method_or_status, version, upgrade, keep_alive, complete;
};

struct Parsers {
  explicit Parsers(Realm& /*realm*/) {}

  std::vector<std::unique_ptr<HttpParser>> by_number;
  std::vector<std::size_t> unused;
};

Parsers& parsers(Call call) { return call.realm().state<Parsers>(); }

std::size_t number(Call call) { return static_cast<std::size_t>(call.integer(0)); }

HttpParser& parser(Call call) { return *parsers(call).by_number.at(number(call)); }

void open_parser(Call call) {
  auto& [by_number, unused] = parsers(call);
  if (unused.empty()) {
    unused.push_back(by_number.size());
    by_number.emplace_back();
  }
  const double largest_head = std::min<double>(call.number(1), v8::String::kMaxLength);
  by_number[unused.back()] = HttpParser::make(call.flag(0), static_cast<std::size_t>(largest_head),
                                              static_cast<HttpLeniency>(call.integer(2)));
  call.give(unused.back());
  unused.pop_back();
}

void close_parser(Call call) {
  parsers(call).by_number.at(number(call)).reset();
  parsers(call).unused.push_back(number(call));
}

// The fields, and after them the first text if there is one.
Value texts_of(v8::Isolate* isolate, const HttpParser::Message& message) {
  const auto text = [&](std::size_t index, v8::NewStringType type) -> Value {
    const std::uint32_t start = index == 0 ? 0 : message.ends[index - 1];
    return v8::String::NewFromOneByte(
               isolate, reinterpret_cast<const std::uint8_t*>(message.text.data()) + start, type,
               static_cast<int>(message.ends[index] - start))
        .ToLocalChecked();
  };
  v8::LocalVector<v8::Value> texts(isolate);
  texts.reserve(message.ends.size());
  const std::size_t first = message.ends.size() % 2;
  for (std::size_t index = first; index < message.ends.size(); index += 2) {
    texts.push_back(text(index, v8::NewStringType::kInternalized));
    texts.push_back(text(index + 1, v8::NewStringType::kNormal));
  }
  if (first == 1) texts.push_back(text(0, v8::NewStringType::kNormal));
  return v8::Array::New(isolate, texts.data(), texts.size());
}

void parse(Call call) {
  HttpParser& own = parser(call);
  const auto [found, used, body] = own.parse(std::string_view(call.byte_range(2)));
  const HttpParser::Message& message = own.message();
  *reinterpret_cast<Report*>(call.bytes(1).data()) = {std::to_underlying(found),
                                                      static_cast<std::int32_t>(used),
                                                      static_cast<std::int32_t>(body.size()),
                                                      message.method_or_status,
                                                      message.version,
                                                      message.upgrade ? 1 : 0,
                                                      message.keep_alive ? 1 : 0,
                                                      message.complete ? 1 : 0};
  if (found == Found::fault) call.give(std::array{message.fault.code, message.fault.reason});
  if (found == Found::head || found == Found::end) call.give(texts_of(call.isolate(), message));
}

void restart(Call call) { parser(call).restart(); }

void ends_with_stream(Call call) { call.give(parser(call).ends_with_stream()); }

void methods(Call call) { call.give(http_methods); }

constexpr std::array natives{
    native<open_parser>("openHttpParser"),
    native<close_parser>("closeHttpParser"),
    native<parse>("parseHttp"),
    native<restart>("restartHttpParser"),
    native<methods>("httpMethods"),
    native<ends_with_stream>("httpEndsWithStream"),
};

}  // namespace

Natives http_natives() { return natives; }

}  // namespace glassloop
