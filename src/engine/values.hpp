// Conversions between C++ and V8 values.
#pragma once

#include <v8.h>

#include <concepts>
#include <initializer_list>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace glassloop {

using Value = v8::Local<v8::Value>;

/// `text` is UTF-8, and short enough to be a JavaScript string.
inline v8::Local<v8::String> to_js(v8::Isolate* isolate, std::string_view text) {
  return v8::String::NewFromUtf8(isolate, std::to_address(text.begin()), v8::NewStringType::kNormal,
                                 static_cast<int>(text.size()))
      .ToLocalChecked();
}

template <typename Number>
  requires std::is_arithmetic_v<Number>
Value to_js(v8::Isolate* isolate, Number number) {
  if constexpr (std::same_as<Number, bool>) {
    return v8::Boolean::New(isolate, number);
  } else {
    return v8::Number::New(isolate, static_cast<double>(number));
  }
}

template <std::derived_from<v8::Value> Type>
Value to_js(v8::Isolate* /*isolate*/, v8::Local<Type> value) {
  return value;
}

template <std::ranges::range Range>
  requires(!std::convertible_to<Range, std::string_view>)
Value to_js(v8::Isolate* isolate, const Range& items) {
  v8::LocalVector<v8::Value> values(isolate);
  for (const auto& item : items) values.push_back(to_js(isolate, item));
  return v8::Array::New(isolate, values.data(), values.size());
}

/// An object without a prototype, which no script can have tampered with.
inline Value make_record(v8::Isolate* isolate,
                         std::initializer_list<std::pair<std::string_view, Value>> fields) {
  v8::LocalVector<v8::Name> names(isolate);
  v8::LocalVector<v8::Value> values(isolate);
  for (const auto& [name, value] : fields) {
    names.push_back(to_js(isolate, name));
    values.push_back(value);
  }
  return v8::Object::New(isolate, v8::Null(isolate), names.data(), values.data(), names.size());
}

/// Zero for anything but a 32-bit integer.
inline std::int32_t to_integer(Value value) {
  // The usual case, a small integer, costs two calls into V8 through the API and none this way.
  using v8::internal::Internals;
  const auto word = v8::internal::ValueHelper::ValueAsAddress(*value);
  if (!Internals::HasHeapObjectTag(word)) return Internals::SmiValue(word);
  return value->IsInt32() ? value.As<v8::Int32>()->Value() : 0;
}

/// The UTF-8 of a string; empty for any other value.
inline std::string to_text(v8::Isolate* isolate, Value value) {
  if (value.IsEmpty() || !value->IsString()) return {};
  const auto string = value.As<v8::String>();
  std::string text;
  text.resize_and_overwrite(string->Utf8LengthV2(isolate), [&](char* data, std::size_t size) {
    return string->WriteUtf8V2(isolate, data, size, v8::String::WriteFlags::kReplaceInvalidUtf8);
  });
  return text;
}

}  // namespace glassloop
