#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "engine/native.hpp"

namespace glassloop {

/// One stream of node:zlib. One thread at a time may use it.
class Codec {
 public:
  using Bytes = std::span<std::uint8_t>;

  struct Progress {
    std::size_t room_left = 0;
    std::size_t input_left = 0;
    /// These three are set if it failed. `code` is the name of `status`.
    int status = 0;
    std::string code;
    std::string message;
  };

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  virtual Progress process(int flush, Bytes input, Bytes room) = 0;
  /// Only deflate has a level and a strategy to change.
  virtual void tune(int /*level*/, int /*strategy*/) {}

  /// Both kinds give zlib's error for input that ends too soon.
  static Progress cut_short() {
    return {.status = -5, .code = "Z_BUF_ERROR", .message = "unexpected end of file"};
  }

  static Bytes bytes_at(Call call, int index) {
    const std::span<char> bytes = call.bytes(index);
    return {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()};
  }
};

/// From the arguments of `openZlib` and `openBrotli`. The second is null for a bad parameter.
std::shared_ptr<Codec> open_deflate(Call call);
std::shared_ptr<Codec> open_brotli(Call call);

}  // namespace glassloop
