#pragma once

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace takt::detail {

/// Any number of min-heaps over one set of numbered entries. A heap is only the number of its first
/// entry, so an empty one takes no memory, and a copy of them all is one `memcpy`.
class PairingHeaps {
 public:
  using Index = std::uint32_t;
  static constexpr Index empty = ~Index{0};

  /// The greatest number there is, for an empty heap.
  [[nodiscard]] std::int64_t first_key(Index heap) const {
    return heap == empty ? std::numeric_limits<std::int64_t>::max() : entries_[heap].key;
  }

  void insert(Index& heap, Index index, std::int64_t key) {
    if (index >= entries_.size()) entries_.resize(index + 1);
    entries_[index] = {key, empty, empty, empty};
    heap = meld(heap, index);
  }

  void remove(Index& heap, Index index) {
    const Entry entry = entries_[index];
    const Index below = meld_siblings(entry.child);
    if (index == heap) {
      heap = below;
      return;
    }
    Entry& before = entries_[entry.before];
    (before.child == index ? before.child : before.next) = entry.next;
    if (entry.next != empty) entries_[entry.next].before = entry.before;
    heap = meld(heap, below);
  }

 private:
  struct Entry {
    std::int64_t key;
    Index child;
    Index next;    // sibling
    Index before;  // the sibling before it, or else its parent
  };

  Index meld(Index a, Index b) {
    if (a == empty || b == empty) return a == empty ? b : a;
    if (entries_[b].key < entries_[a].key) std::swap(a, b);
    const Index older = std::exchange(entries_[a].child, b);
    entries_[b].next = older;
    entries_[b].before = a;
    if (older != empty) entries_[older].before = b;
    return a;
  }

  // In pairs from the left, and then those from the right.
  Index meld_siblings(Index first) {
    Index pairs = empty;
    while (first != empty) {
      const Index second = entries_[first].next;
      const Index rest = second == empty ? empty : entries_[second].next;
      const Index pair = meld(first, second);
      entries_[pair].next = std::exchange(pairs, pair);
      first = rest;
    }
    Index all = empty;
    while (pairs != empty) all = meld(all, std::exchange(pairs, entries_[pairs].next));
    return all;
  }

  std::vector<Entry> entries_;
};

}  // namespace takt::detail
