#include "engine/large_text.hpp"

#include <memory>

#include "engine/values.hpp"

namespace glassloop {

namespace {

constexpr std::size_t least_size = std::size_t{1} << 20;

class Held final : public v8::String::ExternalOneByteStringResource {
 public:
  explicit Held(std::string text) : text_(std::move(text)) {}

  [[nodiscard]] const char* data() const override { return text_.data(); }
  [[nodiscard]] std::size_t length() const override { return text_.size(); }

 private:
  std::string text_;
};

// In blocks of a fixed size, which the compiler turns into vector instructions.
bool is_ascii(std::string_view text) {
  constexpr std::size_t block = 256;
  unsigned char bits = 0;
  for (; text.size() >= block && bits < 0x80; text.remove_prefix(block)) {
    for (std::size_t i = 0; i < block; ++i) bits |= static_cast<unsigned char>(text[i]);
  }
  for (const char byte : text.substr(0, block)) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

}  // namespace

v8::Local<v8::String> give_to_js(v8::Isolate* isolate, std::string text) {
  if (text.size() < least_size || !is_ascii(text)) return to_js(isolate, text);
  return v8::String::NewExternalOneByte(isolate, std::make_unique<Held>(std::move(text)).release())
      .ToLocalChecked();
}

}  // namespace glassloop
