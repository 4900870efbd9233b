// The C++ functions that host JavaScript calls. hosts/native.ts declares them all.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/realm.hpp"
#include "engine/values.hpp"

namespace glassloop {

/// The arguments and result of one call. Only host JavaScript makes such calls, but it passes on
/// what scripts gave it, so a value of the wrong type reads as zero or empty.
class Call {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): natives take a Call, and V8 gives this
  Call(const v8::FunctionCallbackInfo<v8::Value>& info) : info_(&info) {}

  [[nodiscard]] v8::Isolate* isolate() const { return info_->GetIsolate(); }
  [[nodiscard]] Realm& realm() const { return *Realm::find(isolate()); }
  [[nodiscard]] v8::Local<v8::Context> context() const { return isolate()->GetCurrentContext(); }

  [[nodiscard]] int size() const { return info_->Length(); }
  Value operator[](int index) const { return (*info_)[index]; }

  [[nodiscard]] std::int32_t integer(int index) const { return to_integer((*this)[index]); }
  [[nodiscard]] double number(int index) const {
    return (*this)[index]->IsNumber() ? (*this)[index].As<v8::Number>()->Value() : 0;
  }
  [[nodiscard]] bool flag(int index) const { return (*this)[index]->IsTrue(); }
  [[nodiscard]] std::string text(int index) const { return to_text(isolate(), (*this)[index]); }
  [[nodiscard]] v8::Local<v8::String> string(int index) const {
    return (*this)[index]->IsString() ? (*this)[index].As<v8::String>()
                                      : v8::String::Empty(isolate());
  }
  /// The elements of an array.
  [[nodiscard]] v8::LocalVector<v8::Value> list(int index) const;
  /// The bytes of a typed array or DataView.
  [[nodiscard]] std::span<char> bytes(int index) const;
  /// A view followed by a start and an end, which are clamped to it.
  [[nodiscard]] std::span<char> byte_range(int index) const;

  /// The job in a slot.
  [[nodiscard]] JobHandle job(int index) const {
    return realm().loop().handle(Slot{integer(index)});
  }

  void give(Slot slot) const { info_->GetReturnValue().Set(std::to_underlying(slot)); }
  void give(JobHandle job) const { give(job.slot); }
  void give(bool flag) const { info_->GetReturnValue().Set(flag); }
  void give(std::int32_t number) const { info_->GetReturnValue().Set(number); }
  void give(double number) const { info_->GetReturnValue().Set(number); }
  /// Gives nothing if it is empty, as it is when an exception is on its way.
  template <typename Type>
  void give(v8::MaybeLocal<Type> maybe) const {
    if (v8::Local<Type> value; maybe.ToLocal(&value)) info_->GetReturnValue().Set(value);
  }
  void give(const auto& value) const { info_->GetReturnValue().Set(to_js(isolate(), value)); }

 private:
  const v8::FunctionCallbackInfo<v8::Value>* info_;
};

struct Native {
  std::string_view name;
  v8::FunctionCallback callback;
};

template <void (*function)(Call)>
constexpr Native native(std::string_view name) {
  return {name, [](const v8::FunctionCallbackInfo<v8::Value>& info) { function(info); }};
}

using Natives = std::span<const Native>;

Natives realm_natives();
Natives script_natives();
Natives module_natives();
Natives clone_natives();
Natives inspection_natives();

}  // namespace glassloop
