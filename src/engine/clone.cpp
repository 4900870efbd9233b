// Structured clone within one realm: V8 serialises the value and reads it straight back.
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
#include <array>
#include <cstdlib>
#include <memory>

#include "engine/native.hpp"

namespace glassloop {

namespace {

// What cannot be written as bytes is kept aside, and the bytes hold its index.
class Cloner final : public v8::ValueSerializer::Delegate, public v8::ValueDeserializer::Delegate {
 public:
  Cloner(v8::Isolate* isolate, Value copy_host_object, Value refuse, bool ask_about_plain_objects)
      : isolate_(isolate),
        copy_host_object_(copy_host_object.As<v8::Function>()),
        refuse_(refuse.As<v8::Function>()),
        writer_(isolate, this) {
    if (!ask_about_plain_objects) plain_prototype_ = v8::Object::New(isolate)->GetPrototypeV2();
  }

  v8::MaybeLocal<v8::Value> clone(Value value, const v8::LocalVector<v8::Value>& transfers) {
    const auto context = isolate_->GetCurrentContext();
    for (std::uint32_t i = 0; i < transfers.size(); ++i) {
      writer_.TransferArrayBuffer(i, transfers[i].As<v8::ArrayBuffer>());
    }
    writer_.WriteHeader();
    if (writer_.WriteValue(context, value).IsNothing()) return {};
    const auto [data, size] = writer_.Release();
    const std::unique_ptr<void, decltype(&std::free)> owner(data, std::free);

    reader_ = std::make_unique<v8::ValueDeserializer>(isolate_, data, size, this);
    for (std::uint32_t i = 0; i < transfers.size(); ++i) {
      const auto buffer = transfers[i].As<v8::ArrayBuffer>();
      if (!buffer->IsDetachable() || buffer->WasDetached()) {
        ThrowDataCloneError(to_js(isolate_, "An ArrayBuffer could not be transferred."));
        return {};
      }
      auto store = buffer->GetBackingStore();
      if (buffer->Detach({}).IsNothing()) return {};
      reader_->TransferArrayBuffer(i, v8::ArrayBuffer::New(isolate_, std::move(store)));
    }
    if (reader_->ReadHeader(context).IsNothing()) return {};
    return reader_->ReadValue(context);
  }

  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    std::ignore = call(refuse_, message);
  }

  bool HasCustomHostObject(v8::Isolate* /*isolate*/) override { return true; }

  // The copy is made now, since no JavaScript may run while the bytes are read.
  v8::Maybe<bool> IsHostObject(v8::Isolate* /*isolate*/, v8::Local<v8::Object> object) override {
    if (object->GetPrototypeV2() == plain_prototype_) return v8::Just(false);
    Value copy;
    if (!call(copy_host_object_, object).ToLocal(&copy)) return v8::Nothing<bool>();
    if (copy->IsObject()) keep(copy);
    return v8::Just(copy->IsObject());
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* /*isolate*/,
                                  v8::Local<v8::Object> /*object*/) override {
    writer_.WriteUint32(static_cast<std::uint32_t>(kept_.size() - 1));
    return v8::Just(true);
  }

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* /*isolate*/) override {
    std::uint32_t index = 0;
    if (!reader_->ReadUint32(&index) || index >= kept_.size()) return {};
    return kept<v8::Object>(index);
  }

  v8::Maybe<std::uint32_t> GetSharedArrayBufferId(
      v8::Isolate* isolate, v8::Local<v8::SharedArrayBuffer> buffer) override {
    return keep(v8::SharedArrayBuffer::New(isolate, buffer->GetBackingStore()));
  }

  v8::MaybeLocal<v8::SharedArrayBuffer> GetSharedArrayBufferFromId(v8::Isolate* /*isolate*/,
                                                                   std::uint32_t id) override {
    return kept<v8::SharedArrayBuffer>(id);
  }

  v8::Maybe<std::uint32_t> GetWasmModuleTransferId(
      v8::Isolate* isolate, v8::Local<v8::WasmModuleObject> module) override {
    return keep(v8::WasmModuleObject::FromCompiledModule(isolate, module->GetCompiledModule())
                    .ToLocalChecked());
  }

  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* /*isolate*/,
                                                           std::uint32_t id) override {
    return kept<v8::WasmModuleObject>(id);
  }

 private:
  v8::MaybeLocal<v8::Value> call(v8::Local<v8::Function> function, Value argument) {
    return function->Call(isolate_->GetCurrentContext(), v8::Undefined(isolate_), 1, &argument);
  }

  v8::Maybe<std::uint32_t> keep(Value value) {
    kept_.emplace_back(isolate_, value);
    return v8::Just(static_cast<std::uint32_t>(kept_.size() - 1));
  }

  template <typename Type>
  v8::Local<Type> kept(std::uint32_t index) {
    return kept_.at(index).Get(isolate_).As<Type>();
  }

  v8::Isolate* isolate_;
  v8::Local<v8::Function> copy_host_object_;
  v8::Local<v8::Function> refuse_;
  Value plain_prototype_;
  std::vector<v8::Global<v8::Value>> kept_;  // V8 calls back inside handle scopes of its own
  v8::ValueSerializer writer_;
  std::unique_ptr<v8::ValueDeserializer> reader_;
};

void clone(Call call) {
  call.give(Cloner(call.isolate(), call[2], call[3], call.flag(4)).clone(call[0], call.list(1)));
}

constexpr std::array natives{native<clone>("clone")};

}  // namespace

Natives clone_natives() { return natives; }

}  // namespace glassloop
