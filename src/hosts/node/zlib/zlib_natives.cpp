// The way from node:zlib to its codecs. binding.ts declares these.
#include <zlib.h>

#include <array>
#include <memory>

#include "hosts/held.hpp"
#include "hosts/natives.hpp"
#include "hosts/node/computation.hpp"
#include "hosts/node/zlib/codec.hpp"

namespace glassloop {

namespace {

// A write on the pool shares it, and so can outlast its closing.
using Shared = std::shared_ptr<Codec>;

// Its arguments are the stream, the kind of flush, the input and the room for output.
class Write final : public Computation {
 public:
  explicit Write(Call call)
      : stream_(held<Shared>(call)),
        flush_(call.integer(1)),
        input_(Codec::bytes_at(call, 2)),
        output_(Codec::bytes_at(call, 3)) {
    for (const int index : {2, 3})
      owners_.push_back(call[index].As<v8::ArrayBufferView>()->Buffer()->GetBackingStore());
  }

  [[nodiscard]] Value outcome(v8::Isolate* isolate) const override {
    const auto& [room, input, status, code, message] = progress_;
    return to_js(isolate, std::array<Value, 5>{to_js(isolate, room), to_js(isolate, input),
                                               to_js(isolate, status), to_js(isolate, code),
                                               to_js(isolate, message)});
  }

 private:
  void compute() override { progress_ = stream_->process(flush_, input_, output_); }

  Shared stream_;
  int flush_;
  Codec::Bytes input_;
  Codec::Bytes output_;
  std::vector<std::shared_ptr<v8::BackingStore>> owners_;
  Codec::Progress progress_;
};

template <Shared (*open)(Call)>
void open_stream(Call call) {
  if (Shared stream = open(call)) give_held(call, std::make_unique<Shared>(std::move(stream)));
}

void close_stream(Call call) { held<Shared>(call) = nullptr; }

void tune_stream(Call call) { held<Shared>(call)->tune(call.integer(1), call.integer(2)); }

void checksum(Call call) {
  const Codec::Bytes bytes = Codec::bytes_at(call, 0);
  const auto start = static_cast<uLong>(call.number(1));
  call.give(bytes.empty() ? start : crc32_z(start, bytes.data(), bytes.size()));
}

constexpr std::array natives{
    native<open_stream<open_deflate>>("openZlib"),
    native<open_stream<open_brotli>>("openBrotli"),
    native<close_stream>("closeZlib"),
    native<tune_stream>("tuneZlib"),
    native<compute_now<Write>>("writeZlibNow"),
    native<start_computing<Write, 4>>("startZlibWrite"),
    native<checksum>("crc32"),
};

}  // namespace

Natives zlib_natives() { return natives; }

}  // namespace glassloop
