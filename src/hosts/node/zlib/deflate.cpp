#include <zlib.h>

#include <array>
#include <vector>

#include "hosts/node/zlib/codec.hpp"

namespace glassloop {

namespace {

class Deflate final : public Codec {
 public:
  // Node's numbers.
  enum class Mode : std::uint8_t { deflate = 1, inflate, gzip, gunzip, raw, unraw, unzip };

  explicit Deflate(Call call)
      : mode_(static_cast<Mode>(call.integer(0))),
        dictionary_(std::from_range, bytes_at(call, 5)),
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
    // A stream with a header asks for the dictionary when it wants it.
    if (!dictionary_.empty() && (compresses() || mode_ == Mode::unraw)) use_dictionary();
  }
  Deflate(const Deflate&) = delete;
  Deflate& operator=(const Deflate&) = delete;
  ~Deflate() override { (compresses() ? deflateEnd : inflateEnd)(&state_); }

  void tune(int level, int strategy) override {
    std::array<Bytef, 1> no_room{};
    aim({}, std::span(no_room).first(0));
    if (compresses()) deflateParams(&state_, level, strategy);
  }

  Progress process(int flush, Bytes input, Bytes room) override {
    aim(input, room);
    const int status = compresses() ? deflate(&state_, flush) : expand(flush);
    const bool wants_more = status == Z_OK || status == Z_BUF_ERROR;
    if (wants_more && flush == Z_FINISH && state_.avail_out != 0) return cut_short();
    if (wants_more || status == Z_STREAM_END) return {state_.avail_out, state_.avail_in};
    if (status == Z_NEED_DICT) {
      return {.status = status,
              .code = "Z_NEED_DICT",
              .message = dictionary_.empty() ? "Missing dictionary" : "Bad dictionary"};
    }
    const char* other = status == Z_MEM_ERROR ? "Z_MEM_ERROR" : "Z_STREAM_ERROR";
    return {.status = status,
            .code = status == Z_DATA_ERROR ? "Z_DATA_ERROR" : other,
            .message = state_.msg ? state_.msg : "zlib error"};
  }

 private:
  [[nodiscard]] bool compresses() const {
    return mode_ == Mode::deflate || mode_ == Mode::gzip || mode_ == Mode::raw;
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
};

}  // namespace

std::shared_ptr<Codec> open_deflate(Call call) { return std::make_shared<Deflate>(call); }

}  // namespace glassloop
