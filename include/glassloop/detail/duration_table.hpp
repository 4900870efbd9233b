#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace glassloop::detail {

/// A hash table of items that carry their own key, a `duration` other than 0. It is one array, so
/// a look-up is usually one cache line and adding allocates nothing. Adding and erasing move items.
template <typename Item>
class DurationTable {
 public:
  /// Null if there is none.
  Item* find(std::uint32_t duration) {
    Item& item = items_[place_of(duration)];
    return item.duration != 0 ? &item : nullptr;
  }
  /// There must be one.
  Item& at(std::uint32_t duration) { return items_[place_of(duration)]; }
  [[nodiscard]] const Item& at(std::uint32_t duration) const { return items_[place_of(duration)]; }

  /// There must be none.
  Item& add(std::uint32_t duration) {
    assert(duration != 0 && !find(duration));
    if (++size_ * 2 > items_.size()) grow();
    return at(duration) = {.duration = duration};
  }

  /// There must be one.
  void erase(std::uint32_t duration) {
    --size_;
    std::size_t hole = place_of(duration);
    // An item behind the hole moves into it, unless that would put it before its home.
    for (std::size_t place = after(hole); items_[place].duration != 0; place = after(place)) {
      const std::size_t from_home = (place - home_of(items_[place].duration)) & last_place();
      if (from_home >= ((place - hole) & last_place())) {
        items_[std::exchange(hole, place)] = items_[place];
      }
    }
    items_[hole] = {};
  }

 private:
  static constexpr std::size_t first_size = 16;

  // Multiplying by the golden ratio spreads a run of numbers evenly.
  [[nodiscard]] std::size_t home_of(std::uint32_t duration) const {
    return (duration * 0x9e37'79b9'7f4a'7c15) >> shift_;
  }
  [[nodiscard]] std::size_t last_place() const { return items_.size() - 1; }
  [[nodiscard]] std::size_t after(std::size_t place) const { return (place + 1) & last_place(); }

  /// Where the item is, or else where it would go.
  [[nodiscard]] std::size_t place_of(std::uint32_t duration) const {
    std::size_t place = home_of(duration);
    while (items_[place].duration != duration && items_[place].duration != 0) [[unlikely]] {
      place = after(place);
    }
    return place;
  }

  void grow() {
    const auto old = std::exchange(items_, std::vector<Item>(items_.size() * 2));
    --shift_;
    for (const Item& item : old) {
      if (item.duration != 0) at(item.duration) = item;
    }
  }

  std::vector<Item> items_ = std::vector<Item>(first_size);
  std::size_t size_ = 0;
  int shift_ = 64 - std::countr_zero(first_size);
};

}  // namespace glassloop::detail
