#pragma once

#include <v8.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace glassloop {

class Realm;

/// A serialised value, which belongs to no isolate. What cannot be written as bytes is kept aside,
/// and the bytes hold its index.
struct Parcel {
  std::shared_ptr<const std::uint8_t> bytes;
  std::size_t size = 0;
  std::vector<std::shared_ptr<v8::BackingStore>> transferred;
  std::vector<std::shared_ptr<v8::BackingStore>> shared;
  std::vector<std::shared_ptr<v8::CompiledWasmModule>> modules;
};

/// The realm's parcels in hand: `pack` adds one and `unpack` takes the newest. It is a stack since
/// packing a message can mean packing those that wait in its ports.
struct Parcels {
  explicit Parcels(Realm& /*realm*/) {}

  Parcel take() {
    Parcel parcel = std::move(stack.back());
    stack.pop_back();
    return parcel;
  }

  std::vector<Parcel> stack;
};

}  // namespace glassloop
