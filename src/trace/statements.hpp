#pragma once

#include <v8.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/native.hpp"
#include "trace/recorder.hpp"
#include "trace/stacks.hpp"

namespace glassloop::trace {

/// The C++ end of the probes: `ProbeWatch` in hosts/native.ts. Each probe has a counter in shared
/// memory. Once that is used up the probe only counts on below zero, which is how a loop is folded
/// at nearly full speed and with its exact number of turns.
class Statements {
 public:
  Statements(Realm& realm, Recorder& recorder, Stacks& stacks);

  [[nodiscard]] Value counters() const;
  void reserve(Call call);
  void add_file(Call call);
  void wants(Call call);
  void step(Call call);

  Folded take_folded();

 private:
  struct Site {
    PlaceId place = 0;
    bool entry = false;
    bool worn = false;
    std::int64_t overflow = 0;
  };
  /// Tells one call of a function from another, without the cost of reading the stack.
  struct Activation {
    const void* depth = nullptr;
    std::string function;
    std::uint64_t job = 0;
    bool operator==(const Activation&) const = default;
  };

  void wear_out(std::size_t site);

  Realm* realm_;
  Recorder* recorder_;
  Stacks* stacks_;
  std::shared_ptr<v8::BackingStore> store_;
  std::span<std::int32_t> counters_;
  std::vector<Site> sites_;
  std::vector<std::size_t> worn_;
  Activation activation_;
  StackId callers_ = 0;
  bool folded_since_ = false;
};

}  // namespace glassloop::trace
