// Text to bytes and back, for Buffer, TextEncoder and TextDecoder. V8 and ICU do the work.
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <ranges>
#include <vector>

#include "hosts/natives.hpp"

namespace glassloop {

namespace {

enum class Encoding : std::uint8_t { utf8, latin1, utf16 };

v8::MaybeLocal<v8::String> from_utf16(v8::Isolate* isolate, std::span<const std::uint16_t> units) {
  if (units.size() > v8::String::kMaxLength) return {};
  return v8::String::NewFromTwoByte(isolate, units.data(), v8::NewStringType::kNormal,
                                    static_cast<int>(units.size()));
}

bool all_ascii(std::span<const char> bytes) {
  constexpr std::size_t stretch = 256;
  return std::ranges::all_of(bytes | std::views::chunk(stretch), [](auto part) {
    unsigned char bits = 0;
    for (const char byte : part) bits |= static_cast<unsigned char>(byte);
    return bits < 0x80;
  });
}

// V8 goes through text that is not ASCII twice, a byte at a time. ICU is several times as quick.
v8::MaybeLocal<v8::String> from_utf8(v8::Isolate* isolate, std::span<const char> bytes) {
  constexpr int least_for_icu = 128;
  constexpr UChar32 replacement = 0xfffd;
  const auto size = static_cast<int>(bytes.size());
  if (size < least_for_icu)
    return v8::String::NewFromUtf8(isolate, bytes.data(), v8::NewStringType::kNormal, size);
  if (all_ascii(bytes)) {
    return v8::String::NewFromOneByte(isolate, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      v8::NewStringType::kNormal, size);
  }
  std::u16string units;
  units.resize_and_overwrite(bytes.size(), [&](char16_t* data, std::size_t) {
    UErrorCode status = U_ZERO_ERROR;
    int length = 0;
    u_strFromUTF8WithSub(data, size, &length, bytes.data(), size, replacement, nullptr, &status);
    return static_cast<std::size_t>(length);
  });
  return from_utf16(isolate, {reinterpret_cast<const std::uint16_t*>(units.data()), units.size()});
}

// Gives undefined if the string would be too long.
void decode(Call call) {
  const std::span<char> bytes = call.byte_range(1);
  if (bytes.size() > INT_MAX) return;
  const auto size = static_cast<int>(bytes.size());
  const auto normal = v8::NewStringType::kNormal;
  switch (static_cast<Encoding>(call.integer(0))) {
    case Encoding::utf8: call.give(from_utf8(call.isolate(), bytes)); break;
    case Encoding::latin1:
      call.give(v8::String::NewFromOneByte(
          call.isolate(), reinterpret_cast<const std::uint8_t*>(bytes.data()), normal, size));
      break;
    case Encoding::utf16: {
      std::vector<std::uint16_t> aligned(bytes.size() / 2);
      std::ranges::copy(std::as_bytes(bytes.first(aligned.size() * 2)),
                        std::as_writable_bytes(std::span(aligned)).begin());
      call.give(from_utf16(call.isolate(), aligned));
    }
  }
}

// Gives the number of bytes written, which are whole characters.
void encode(Call call) {
  const std::span<char> bytes = call.byte_range(1);
  const v8::Local<v8::String> text = call.string(4);
  const auto length = static_cast<std::size_t>(text->Length());
  switch (static_cast<Encoding>(call.integer(0))) {
    case Encoding::utf8:
      call.give(text->WriteUtf8V2(call.isolate(), bytes.data(), bytes.size(),
                                  v8::String::WriteFlags::kReplaceInvalidUtf8));
      break;
    case Encoding::latin1: {
      const auto count = static_cast<std::uint32_t>(std::min(length, bytes.size()));
      text->WriteOneByteV2(call.isolate(), 0, count, reinterpret_cast<std::uint8_t*>(bytes.data()));
      call.give(count);
      break;
    }
    case Encoding::utf16: {
      const std::u16string units = to_utf16(call.isolate(), text);
      const auto source = std::as_bytes(std::span(units).first(std::min(length, bytes.size() / 2)));
      std::ranges::copy(source, std::as_writable_bytes(bytes).begin());
      call.give(source.size());
    }
  }
}

void utf8_length(Call call) { call.give(call.string(0)->Utf8LengthV2(call.isolate())); }

void is_utf8(Call call) {
  const std::span<char> bytes = call.bytes(0);
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(),
                static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)), &status);
  call.give(status != U_INVALID_CHAR_FOUND);
}

void is_ascii(Call call) { call.give(all_ascii(call.byte_range(0))); }

void compare_bytes(Call call) {
  const int order =
      std::string_view(call.byte_range(0)).compare(std::string_view(call.byte_range(3)));
  call.give(std::clamp(order, -1, 1));
}

void find_bytes(Call call) {
  const std::string_view haystack(call.byte_range(0));
  const std::string_view needle(call.bytes(3));
  if (call.flag(4)) {
    // Unlike string_view::find, it takes linear time.
    const void* found = ::memmem(std::to_address(haystack.begin()), haystack.size(),
                                 std::to_address(needle.begin()), needle.size());
    call.give(found ? static_cast<const char*>(found) - haystack.data() : -1);
  } else {
    call.give(static_cast<std::ptrdiff_t>(haystack.rfind(needle)));
  }
}

// A converter is handed out as an ArrayBuffer, so that the collector closes it.
void open_converter(Call call) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ucnv_open(call.text(0).c_str(), &status);
  if (!converter) return;
  if (call.flag(1))
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  auto store = v8::ArrayBuffer::NewBackingStore(
      converter, 1,
      [](void* data, std::size_t, void*) { ucnv_close(static_cast<UConverter*>(data)); }, nullptr);
  call.give(v8::ArrayBuffer::New(call.isolate(), std::move(store)));
}

// Gives undefined for input that a fatal converter refuses.
void convert(Call call) {
  if (!call[0]->IsArrayBuffer()) return;
  auto* converter = static_cast<UConverter*>(call[0].As<v8::ArrayBuffer>()->Data());
  const std::string_view input(call.bytes(1));
  const bool flush = call.flag(2);
  constexpr std::size_t most_held_back = 16;
  std::u16string units((input.size() + most_held_back) * 2, u'\0');
  const char* source = input.empty() ? "" : std::to_address(input.begin());
  char16_t* target = units.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter, &target, std::to_address(units.end()), &source, source + input.size(),
                 nullptr, static_cast<UBool>(flush), &status);
  if (flush || U_FAILURE(status)) ucnv_reset(converter);
  if (U_FAILURE(status)) return;
  call.give(from_utf16(call.isolate(), {reinterpret_cast<const std::uint16_t*>(units.data()),
                                        static_cast<std::size_t>(target - units.data())}));
}

constexpr std::array natives{
    native<decode>("decode"),          native<encode>("encode"),
    native<utf8_length>("utf8Length"), native<is_ascii>("isAscii"),
    native<is_utf8>("isUtf8"),         native<compare_bytes>("compareBytes"),
    native<find_bytes>("findBytes"),   native<open_converter>("openConverter"),
    native<convert>("convert"),
};

}  // namespace

Natives text_natives() { return natives; }

}  // namespace glassloop
