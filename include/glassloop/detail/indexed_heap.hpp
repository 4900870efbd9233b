#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace glassloop::detail {

/// A min-heap whose items know where they are, so that any of them can be moved or removed in
/// O(log n). `Position` maps an item to a reference to its stored index. Keys must be distinct:
/// the heap breaks no ties.
template <typename Key, typename Item, typename Position>
class IndexedHeap {
 public:
  struct Entry {
    Key key;
    Item item;
  };

  explicit IndexedHeap(Position position = {}) : position_(position) {}

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] const Entry& top() const { return entries_.front(); }

  /// The entries whose key is at most `limit`, unsorted, in time proportional to their number.
  [[nodiscard]] std::vector<Entry> entries_up_to(const Key& limit) const {
    std::vector<Entry> found;
    if (!empty() && top().key <= limit) found.push_back(top());
    for (std::size_t i = 0; i < found.size(); ++i) {
      const std::size_t first = (position_(found[i].item) * arity) + 1;
      for (std::size_t child = first; child < std::min(first + arity, entries_.size()); ++child) {
        if (entries_[child].key <= limit) found.push_back(entries_[child]);
      }
    }
    return found;
  }

  /// The entry that would be on top if the top were removed, or null.
  [[nodiscard]] const Entry* runner_up() const {
    return entries_.size() < 2 ? nullptr : &entries_[least_child(0)];
  }

  /// The least entry whose item passes, or null, in time proportional to the number that are less.
  [[nodiscard]] const Entry* first(const auto& passes, std::size_t from = 0) const {
    if (from >= entries_.size()) return nullptr;
    if (passes(entries_[from].item)) return &entries_[from];
    const Entry* least = nullptr;
    for (std::size_t child = 1; child <= arity; ++child) {
      const Entry* found = first(passes, (from * arity) + child);
      if (found && (!least || found->key < least->key)) least = found;
    }
    return least;
  }

  void push(Key key, Item item) {
    entries_.push_back({key, item});
    settle(entries_.size() - 1, {key, item});
  }

  void update(Item item, Key key) { settle(position_(item), {key, item}); }

  void erase(Item item) {
    const std::size_t hole = position_(item);
    const Entry last = entries_.back();
    entries_.pop_back();
    if (hole < entries_.size()) settle(hole, last);
  }

 private:
  static constexpr std::size_t arity = 4;  // half the depth of a binary heap, so fewer cache misses

  [[nodiscard]] std::size_t least_child(std::size_t parent) const {
    const std::size_t first = (parent * arity) + 1;
    const std::size_t end = std::min(first + arity, entries_.size());
    std::size_t least = first;
    for (std::size_t child = first + 1; child < end; ++child) {
      if (entries_[child].key < entries_[least].key) least = child;
    }
    return least;
  }

  void settle(std::size_t hole, const Entry entry) {
    while (hole > 0 && entry.key < entries_[(hole - 1) / arity].key) {
      const std::size_t parent = (hole - 1) / arity;
      place(std::exchange(hole, parent), entries_[parent]);
    }
    while ((hole * arity) + 1 < entries_.size()) {
      const std::size_t child = least_child(hole);
      if (!(entries_[child].key < entry.key)) break;
      place(std::exchange(hole, child), entries_[child]);
    }
    place(hole, entry);
  }

  void place(std::size_t index, const Entry& entry) {
    entries_[index] = entry;
    auto& position = position_(entry.item);
    position = static_cast<std::remove_reference_t<decltype(position)>>(index);
  }

  std::vector<Entry> entries_;
  [[no_unique_address]] Position position_;
};

/// The Position of items that are pointers to something with a `heap_index`.
struct HeapIndexMember {
  std::size_t& operator()(auto* item) const { return item->heap_index; }
};

}  // namespace glassloop::detail
