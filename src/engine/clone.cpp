// The two halves of a structured clone. V8 does the language's values, and asks about the rest.
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
#include <array>
#include <cstdlib>
#include <memory>

#include "engine/native.hpp"
#include "engine/parcel.hpp"

namespace glassloop {

namespace {

class Packer final : public v8::ValueSerializer::Delegate {
 public:
  Packer(v8::Isolate* isolate, Value number_host_object, Value refuse, bool ask_about_plain_objects)
      : isolate_(isolate),
        number_host_object_(number_host_object.As<v8::Function>()),
        refuse_(refuse.As<v8::Function>()),
        writer_(isolate, this) {
    if (!ask_about_plain_objects) plain_prototype_ = v8::Object::New(isolate)->GetPrototypeV2();
  }

  std::optional<Parcel> pack(Value value, const v8::LocalVector<v8::Value>& transfers) {
    for (std::uint32_t i = 0; i < transfers.size(); ++i) {
      writer_.TransferArrayBuffer(i, transfers[i].As<v8::ArrayBuffer>());
    }
    writer_.WriteHeader();
    if (writer_.WriteValue(isolate_->GetCurrentContext(), value).IsNothing()) return {};
    const auto [data, size] = writer_.Release();
    parcel_.bytes = std::shared_ptr<std::uint8_t>(data, std::free);
    parcel_.size = size;

    for (const Value transfer : transfers) {
      const auto buffer = transfer.As<v8::ArrayBuffer>();
      if (!buffer->IsDetachable() || buffer->WasDetached()) {
        ThrowDataCloneError(to_js(isolate_, "An ArrayBuffer could not be transferred."));
        return {};
      }
      parcel_.transferred.push_back(buffer->GetBackingStore());
      if (buffer->Detach({}).IsNothing()) return {};
    }
    return std::move(parcel_);
  }

  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    std::ignore = call(refuse_, message);
  }

  bool HasCustomHostObject(v8::Isolate* /*isolate*/) override { return true; }

  v8::Maybe<bool> IsHostObject(v8::Isolate* /*isolate*/, v8::Local<v8::Object> object) override {
    if (object->GetPrototypeV2() == plain_prototype_) return v8::Just(false);
    return number(object);
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* isolate, v8::Local<v8::Object> object) override {
    // V8 takes such an object for a host's without asking.
    if (object->HasNamedLookupInterceptor()) {
      const v8::Maybe<bool> known = number(object);
      if (known.IsNothing()) return known;
      if (!known.FromJust()) return Delegate::WriteHostObject(isolate, object);
    }
    writer_.WriteUint32(host_object_);
    return v8::Just(true);
  }

  v8::Maybe<std::uint32_t> GetSharedArrayBufferId(
      v8::Isolate* /*isolate*/, v8::Local<v8::SharedArrayBuffer> buffer) override {
    return keep(parcel_.shared, buffer->GetBackingStore());
  }

  v8::Maybe<std::uint32_t> GetWasmModuleTransferId(
      v8::Isolate* /*isolate*/, v8::Local<v8::WasmModuleObject> module) override {
    return keep(parcel_.modules,
                std::make_shared<v8::CompiledWasmModule>(module->GetCompiledModule()));
  }

 private:
  v8::Maybe<bool> number(v8::Local<v8::Object> object) {
    Value given;
    if (!call(number_host_object_, object).ToLocal(&given)) return v8::Nothing<bool>();
    host_object_ = static_cast<std::uint32_t>(to_integer(given));
    return v8::Just(given->IsNumber());
  }

  v8::MaybeLocal<v8::Value> call(v8::Local<v8::Function> function, Value argument) {
    return function->Call(isolate_->GetCurrentContext(), v8::Undefined(isolate_), 1, &argument);
  }

  template <typename Item>
  static v8::Maybe<std::uint32_t> keep(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return v8::Just(static_cast<std::uint32_t>(items.size() - 1));
  }

  v8::Isolate* isolate_;
  v8::Local<v8::Function> number_host_object_;
  v8::Local<v8::Function> refuse_;
  Value plain_prototype_;
  std::uint32_t host_object_ = 0;
  Parcel parcel_;
  v8::ValueSerializer writer_;
};

// The host's objects are made beforehand, since no JavaScript may run while the bytes are read.
class Unpacker final : public v8::ValueDeserializer::Delegate {
 public:
  Unpacker(v8::Isolate* isolate, Parcel parcel, v8::LocalVector<v8::Value> host_objects)
      : parcel_(std::move(parcel)),
        host_objects_(std::move(host_objects)),
        reader_(isolate, parcel_.bytes.get(), parcel_.size, this) {
    for (std::uint32_t i = 0; i < parcel_.transferred.size(); ++i) {
      reader_.TransferArrayBuffer(i, v8::ArrayBuffer::New(isolate, parcel_.transferred[i]));
    }
  }

  v8::MaybeLocal<v8::Value> unpack(v8::Local<v8::Context> context) {
    if (reader_.ReadHeader(context).IsNothing()) return {};
    return reader_.ReadValue(context);
  }

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* /*isolate*/) override {
    std::uint32_t index = 0;
    if (!reader_.ReadUint32(&index) || index >= host_objects_.size()) return {};
    return host_objects_[index].As<v8::Object>();
  }

  v8::MaybeLocal<v8::SharedArrayBuffer> GetSharedArrayBufferFromId(v8::Isolate* isolate,
                                                                   std::uint32_t id) override {
    return v8::SharedArrayBuffer::New(isolate, parcel_.shared.at(id));
  }

  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* isolate,
                                                           std::uint32_t id) override {
    return v8::WasmModuleObject::FromCompiledModule(isolate, *parcel_.modules.at(id));
  }

 private:
  Parcel parcel_;
  v8::LocalVector<v8::Value> host_objects_;
  v8::ValueDeserializer reader_;
};

void pack(Call call) {
  auto parcel = Packer(call.isolate(), call[2], call[3], call.flag(4)).pack(call[0], call.list(1));
  if (parcel) call.realm().state<Parcels>().stack.push_back(std::move(*parcel));
}

void unpack(Call call) {
  call.give(Unpacker(call.isolate(), call.realm().state<Parcels>().take(), call.list(0))
                .unpack(call.context()));
}

using v8::internal::Internals;

v8::internal::Address address_of(Value value) {
  return v8::internal::ValueHelper::ValueAsAddress(*value);
}

// Whether it has no internal slots, and has the prototype that is given. The API can only ask about
// each other kind of object in turn.
void is_ordinary(Call call) {
  call.give(Internals::HasHeapObjectTag(address_of(call[0])) &&
            Internals::GetInstanceType(address_of(call[0])) == Internals::kJSObjectType &&
            call[0].As<v8::Object>()->GetPrototypeV2() == call[1]);
}

void find_shape(Call call) {
  const auto shape = [&](int index) { return Internals::LoadMap(address_of(call[index])); };
  int at = call.size() - 1;
  while (at > 0 && shape(at) != shape(0)) --at;
  call.give(at - 1);
}

constexpr std::array natives{native<is_ordinary>("isOrdinary"), native<find_shape>("findShape"),
                             native<pack>("pack"), native<unpack>("unpack")};

}  // namespace

Natives clone_natives() { return natives; }

}  // namespace glassloop
