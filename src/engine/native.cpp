#include "engine/native.hpp"

namespace glassloop {

v8::LocalVector<v8::Value> Call::list(int index) const {
  v8::LocalVector<v8::Value> items(isolate());
  if (!(*this)[index]->IsArray()) return items;
  const auto array = (*this)[index].As<v8::Array>();
  Value item;
  for (std::uint32_t i = 0; i < array->Length() && array->Get(context(), i).ToLocal(&item); ++i) {
    items.push_back(item);
  }
  return items;
}

std::span<char> Call::bytes(int index) const {
  if (!(*this)[index]->IsArrayBufferView()) return {};
  const auto view = (*this)[index].As<v8::ArrayBufferView>();
  const std::size_t size = view->ByteLength();
  if (size == 0) return {};
  return {static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset(), size};
}

std::span<char> Call::byte_range(int index) const {
  const std::span<char> all = bytes(index);
  const auto clamped = [&](double at) {
    return at > 0 ? static_cast<std::size_t>(std::min(at, static_cast<double>(all.size()))) : 0;
  };
  const std::size_t start = clamped(number(index + 1));
  return all.subspan(start, std::max(clamped(number(index + 2)), start) - start);
}

}  // namespace glassloop
