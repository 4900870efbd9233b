#include <brotli/decode.h>
#include <brotli/encode.h>

#include <format>

#include "hosts/node/zlib/codec.hpp"

namespace glassloop {

namespace {

class Encoder final : public Codec {
 public:
  bool set(int parameter, std::uint32_t value) {
    return BrotliEncoderSetParameter(state_.get(), static_cast<BrotliEncoderParameter>(parameter),
                                     value) == BROTLI_TRUE;
  }

  Progress process(int flush, Bytes input, Bytes room) override {
    Progress progress{room.size(), input.size()};
    const std::uint8_t* from = input.data();
    std::uint8_t* to = room.data();
    if (BrotliEncoderCompressStream(state_.get(), static_cast<BrotliEncoderOperation>(flush),
                                    &progress.input_left, &from, &progress.room_left, &to,
                                    nullptr) == BROTLI_TRUE) {
      return progress;
    }
    return {.status = -1, .code = "ERR_BROTLI_COMPRESSION_FAILED", .message = "Compression failed"};
  }

 private:
  std::unique_ptr<BrotliEncoderState, void (*)(BrotliEncoderState*)> state_{
      BrotliEncoderCreateInstance(nullptr, nullptr, nullptr), BrotliEncoderDestroyInstance};
};

class Decoder final : public Codec {
 public:
  bool set(int parameter, std::uint32_t value) {
    return BrotliDecoderSetParameter(state_.get(), static_cast<BrotliDecoderParameter>(parameter),
                                     value) == BROTLI_TRUE;
  }

  Progress process(int flush, Bytes input, Bytes room) override {
    Progress progress{room.size(), input.size()};
    const std::uint8_t* from = input.data();
    std::uint8_t* to = room.data();
    const BrotliDecoderResult result = BrotliDecoderDecompressStream(
        state_.get(), &progress.input_left, &from, &progress.room_left, &to, nullptr);
    if (result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && flush == BROTLI_OPERATION_FINISH)
      return cut_short();
    if (result != BROTLI_DECODER_RESULT_ERROR) return progress;
    const BrotliDecoderErrorCode error = BrotliDecoderGetErrorCode(state_.get());
    return {.status = error,
            .code = std::format("ERR_{}", BrotliDecoderErrorString(error)),
            .message = "Decompression failed"};
  }

 private:
  std::unique_ptr<BrotliDecoderState, void (*)(BrotliDecoderState*)> state_{
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), BrotliDecoderDestroyInstance};
};

template <typename Kind>
std::shared_ptr<Codec> open(const v8::LocalVector<v8::Value>& parameters) {
  auto codec = std::make_shared<Kind>();
  int number = 0;
  for (const Value value : parameters) {
    if (value->IsUint32() && !codec->set(number, value.As<v8::Uint32>()->Value())) return nullptr;
    ++number;
  }
  return codec;
}

}  // namespace

std::shared_ptr<Codec> open_brotli(Call call) {
  return call.flag(0) ? open<Encoder>(call.list(1)) : open<Decoder>(call.list(1));
}

}  // namespace glassloop
