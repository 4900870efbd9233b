// A C++ object that host JavaScript holds. It travels as an ArrayBuffer, so that the collector
// destroys it, and no script ever sees that buffer.
#pragma once

#include <memory>

#include "engine/native.hpp"

namespace glassloop {

template <typename Object>
void give_held(Call call, std::unique_ptr<Object> object) {
  const auto destroy = [](void* data, std::size_t, void*) {
    std::default_delete<Object>()(static_cast<Object*>(data));
  };
  call.give(v8::ArrayBuffer::New(
      call.isolate(), v8::ArrayBuffer::NewBackingStore(object.release(), 1, destroy, nullptr)));
}

/// The one that is the call's first argument.
template <typename Object>
Object& held(Call call) {
  return *static_cast<Object*>(call[0].As<v8::ArrayBuffer>()->Data());
}

}  // namespace glassloop
