// Plans and trials as bytes, between two processes of one program.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "explore/trial.hpp"

namespace glassloop::explore::wire {

template <typename T>
concept Flat = std::is_trivially_copyable_v<T>;

// Each lists a type's parts once, for writing and for reading.
void visit(auto& wire, Flat auto& value) { wire.bytes(&value, sizeof value); }
void visit(auto& wire, Outcome& it) { wire(it.out, it.error, it.end, it.exit, it.cause); }
void visit(auto& wire, Course& it) {
  wire(it.taken, it.offers, it.offers_before, it.has_all_offers);
}
void visit(auto& wire, Pilot::Reason& it) { wire(it.words, it.names_the_order); }
void visit(auto& wire, Step& it) { wire(it.words, it.nth); }
void visit(auto& wire, Plan& it) { wire(it.departures, it.charges); }
void visit(auto& wire, std::pair<WorkPoint, Milliseconds>& it) { wire(it.first, it.second); }
void visit(auto& wire, Trial& it) {
  wire(it.outcome, it.key, it.course, it.charges, it.tasks, it.real_time, it.refusal, it.wrong_host,
       it.reasons, it.steps);
}

template <typename T>
void visit(auto& wire, std::optional<T>& value) {
  bool present = value.has_value();
  wire(present);
  if (present) wire(value ? *value : value.emplace());
}

template <typename List>
  requires requires(List list) { list.resize(0); }
void visit(auto& wire, List& list) {
  std::size_t size = list.size();
  wire(size);
  list.resize(size);
  if constexpr (Flat<typename List::value_type>) {
    if (size > 0) wire.bytes(list.data(), size * sizeof list[0]);
  } else {
    for (auto& item : list) wire(item);
  }
}

void visit(auto& wire, Charges& charges) {
  std::vector<std::pair<WorkPoint, Milliseconds>> list(charges.begin(), charges.end());
  wire(list);
  charges.insert(list.begin(), list.end());
}

struct Writer {
  std::string text;

  void bytes(const void* data, std::size_t size) {
    text.append(static_cast<const char*>(data), size);
  }
  void operator()(auto&... values) { (wire::visit(*this, values), ...); }
};

struct Reader {
  std::string_view text;

  void bytes(void* data, std::size_t size) {
    std::memcpy(data, text.data(), size);
    text.remove_prefix(size);
  }
  void operator()(auto&... values) { (wire::visit(*this, values), ...); }
};

}  // namespace glassloop::explore::wire
