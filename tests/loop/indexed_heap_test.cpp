#include "glassloop/detail/indexed_heap.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <array>
#include <cstdint>
#include <optional>
#include <set>

namespace glassloop::detail {
namespace {

struct Item {
  using Key = std::pair<int, int>;
  std::size_t heap_index = 0;
  std::optional<Key> key;
};

TEST(IndexedHeap, AgreesWithASortedSet) {
  EXPECT_TRUE(rc::check([](const std::vector<std::tuple<std::uint8_t, std::uint8_t, bool>>& steps) {
    std::array<Item, 40> items;
    IndexedHeap<Item::Key, Item*, HeapIndexMember> heap;
    std::set<Item::Key> model;
    int serial = 0;
    for (const auto& [which, rank, erase] : steps) {
      Item& item = items.at(which % items.size());
      const Item::Key key{rank, ++serial};
      const std::optional<Item::Key> old = std::exchange(item.key, key);
      if (old) model.erase(*old);
      if (old && erase) {
        heap.erase(&item);
        item.key.reset();
      } else {
        old ? heap.update(&item, key) : heap.push(key, &item);
        model.insert(key);
      }

      RC_ASSERT(heap.empty() == model.empty());
      if (!model.empty()) RC_ASSERT(heap.top().key == *model.begin());
      if (model.size() > 1) RC_ASSERT(heap.runner_up()->key == *std::next(model.begin()));
      RC_ASSERT(std::ssize(heap.entries_up_to(key)) ==
                std::distance(model.begin(), model.upper_bound(key)));
    }
  }));
}

}  // namespace
}  // namespace glassloop::detail
