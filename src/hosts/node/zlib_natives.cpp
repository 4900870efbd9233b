// The streams of node:zlib, for the deflate family. zlib-binding.ts declares these.
#include <zlib.h>

#include <array>
#include <memory>

#include "hosts/held.hpp"
#include "hosts/natives.hpp"
#include "hosts/node/computation.hpp"

namespace glassloop {

namespace {

using Bytes = std::span<Bytef>;

Bytes as_zlib(std::span<char> bytes) {
  return {reinterpret_cast<Bytef*>(bytes.data()), bytes.size()};
}

class Stream {
 public:
  // Node's numbers.
  enum class Mode : std::uint8_t { deflate = 1, inflate, gzip, gunzip, raw, unraw, unzip };

  explicit Stream(Call call)
      : mode_(static_cast<Mode>(call.integer(0))),
        dictionary_(std::from_range, as_zlib(call.bytes(5))),
        one_member_(call.flag(6)) {
    constexpr int gzip_header = 16;
    constexpr int any_header = 32;
    int bits = call.integer(1);
    if (mode_ == Mode::gzip || mode_ == Mode::gunzip) bits += gzip_header;
    if (mode_ == Mode::unzip) bits += any_header;
    if (mode_ == Mode::raw || mode_ == Mode::unraw) bits = -bits;
    if (compresses()) {
      deflateInit2(&state_, call.integer(2), Z_DEFLATED, bits, call.integer(3), call.integer(4));
    } else {
      inflateInit2(&state_, bits);
    }
    prime();
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { (compresses() ? deflateEnd : inflateEnd)(&state_); }

  void reset() {
    (compresses() ? deflateReset : inflateReset)(&state_);
    prime();
  }

  void tune(int level, int strategy) {
    std::array<Bytef, 1> no_room{};
    aim({}, std::span(no_room).first(0));
    if (compresses()) deflateParams(&state_, level, strategy);
  }

  void process(int flush, Bytes input, Bytes output) {
    aim(input, output);
    status_ = compresses() ? deflate(&state_, flush) : expand(flush);
    const bool wants_more = status_ == Z_OK || status_ == Z_BUF_ERROR;
    if (wants_more) status_ = flush == Z_FINISH && state_.avail_out != 0 ? Z_BUF_ERROR : Z_OK;
  }

  /// The room and the input that are left, and then zlib's status and its message if it failed.
  [[nodiscard]] Value outcome(v8::Isolate* isolate) const {
    v8::LocalVector<v8::Value> parts(
        isolate, {to_js(isolate, state_.avail_out), to_js(isolate, state_.avail_in)});
    if (status_ != Z_OK && status_ != Z_STREAM_END)
      parts.insert(parts.end(), {to_js(isolate, status_), to_js(isolate, failure())});
    return to_js(isolate, parts);
  }

 private:
  [[nodiscard]] bool compresses() const {
    return mode_ == Mode::deflate || mode_ == Mode::gzip || mode_ == Mode::raw;
  }

  [[nodiscard]] std::string_view failure() const {
    if (status_ == Z_NEED_DICT)
      return dictionary_.empty() ? "Missing dictionary" : "Bad dictionary";
    if (status_ == Z_BUF_ERROR) return "unexpected end of file";
    return state_.msg ? state_.msg : "zlib error";
  }

  void aim(Bytes input, Bytes output) {
    state_.next_in = input.data();
    state_.avail_in = static_cast<uInt>(input.size());
    state_.next_out = output.data();
    state_.avail_out = static_cast<uInt>(output.size());
  }

  int use_dictionary() {
    return (compresses() ? deflateSetDictionary : inflateSetDictionary)(
        &state_, dictionary_.data(), static_cast<uInt>(dictionary_.size()));
  }

  // A stream with a header asks for the dictionary when it wants it.
  void prime() {
    if (!dictionary_.empty() && (compresses() || mode_ == Mode::unraw)) use_dictionary();
  }

  int expand(int flush) {
    constexpr Bytef gzip_mark = 0x1f;
    if (mode_ == Mode::unzip && state_.avail_in > 0)
      mode_ = *state_.next_in == gzip_mark ? Mode::gunzip : Mode::inflate;
    int status = inflate(&state_, flush);
    if (status == Z_NEED_DICT && !dictionary_.empty() && use_dictionary() == Z_OK)
      status = inflate(&state_, flush);
    // A gzip file may have several members, and then zeros as padding.
    while (status == Z_STREAM_END && mode_ == Mode::gunzip && !one_member_ && state_.avail_in > 0 &&
           *state_.next_in != 0) {
      inflateReset(&state_);
      status = inflate(&state_, flush);
    }
    return status;
  }

  Mode mode_;
  std::vector<Bytef> dictionary_;
  bool one_member_;
  z_stream state_{};
  int status_ = Z_OK;
};

// A write on the pool shares it, and so can outlast its closing.
using Shared = std::shared_ptr<Stream>;

// Its arguments are the stream, the kind of flush, the input and the room for output.
class Write final : public Computation {
 public:
  explicit Write(Call call)
      : stream_(held<Shared>(call)),
        flush_(call.integer(1)),
        input_(as_zlib(call.bytes(2))),
        output_(as_zlib(call.bytes(3))) {
    for (const int index : {2, 3})
      owners_.push_back(call[index].As<v8::ArrayBufferView>()->Buffer()->GetBackingStore());
  }

  [[nodiscard]] Value outcome(v8::Isolate* isolate) const override {
    return stream_->outcome(isolate);
  }

 private:
  void compute() override { stream_->process(flush_, input_, output_); }

  Shared stream_;
  int flush_;
  Bytes input_;
  Bytes output_;
  std::vector<std::shared_ptr<v8::BackingStore>> owners_;
};

void open_stream(Call call) {
  give_held(call, std::make_unique<Shared>(std::make_shared<Stream>(call)));
}

void close_stream(Call call) { held<Shared>(call) = nullptr; }

void reset_stream(Call call) { held<Shared>(call)->reset(); }

void tune_stream(Call call) { held<Shared>(call)->tune(call.integer(1), call.integer(2)); }

void checksum(Call call) {
  const Bytes bytes = as_zlib(call.bytes(0));
  const auto start = static_cast<uLong>(call.number(1));
  call.give(bytes.empty() ? start : crc32_z(start, bytes.data(), bytes.size()));
}

constexpr std::array natives{
    native<open_stream>("openZlib"),
    native<close_stream>("closeZlib"),
    native<reset_stream>("resetZlib"),
    native<tune_stream>("tuneZlib"),
    native<compute_now<Write>>("writeZlibNow"),
    native<start_computing<Write, 4>>("startZlibWrite"),
    native<checksum>("crc32"),
};

}  // namespace

Natives zlib_natives() { return natives; }

}  // namespace glassloop
