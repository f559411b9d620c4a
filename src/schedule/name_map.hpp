#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace takt::detail {

/// Values by name, at indices that stay put. Erased entries keep their memory for the next name,
/// so names can come and go without allocating.
template <class T>
class NameMap {
 public:
  using Index = std::uint32_t;
  static constexpr Index none = ~Index{0};

  [[nodiscard]] Index find(std::string_view name) const {
    return size_ == 0 ? none : find(name, hash_of(name));
  }

  /// A new entry has the value `T{}`.
  Index find_or_add(std::string_view name) {
    if (size_ >= buckets_.size()) grow();
    const std::uint32_t hash = hash_of(name);
    if (const Index found = find(name, hash); found != none) return found;
    if (free_ == none) {
      free_ = static_cast<Index>(entries_.size());
      entries_.emplace_back();
    }
    const Index index = free_;
    Entry& entry = entries_[index];
    entry.name = name;
    free_ = entry.next;
    entry.hash = hash;
    entry.used = true;
    link(index);
    ++size_;
    return index;
  }

  void erase(Index index) {
    Entry& entry = entries_[index];
    Index* link = &buckets_[entry.hash & (buckets_.size() - 1)];
    while (*link != index) link = &entries_[*link].next;
    *link = entry.next;
    entry.next = free_;
    entry.used = false;
    entry.value = T{};
    free_ = index;
    --size_;
  }

  [[nodiscard]] T& operator[](Index index) { return entries_[index].value; }
  [[nodiscard]] const T& operator[](Index index) const { return entries_[index].value; }
  [[nodiscard]] const std::string& name(Index index) const { return entries_[index].name; }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Calls `visit(index)` for each entry, in no defined order. It may erase entries.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Index index = 0; index < entries_.size(); ++index) {
      if (entries_[index].used) visit(index);
    }
  }

 private:
  struct Entry {
    T value{};
    std::uint32_t hash = 0;
    Index next = none;
    bool used = false;
    std::string name;
  };

  static std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
  }

  [[nodiscard]] Index find(std::string_view name, std::uint32_t hash) const {
    Index index = buckets_[hash & (buckets_.size() - 1)];
    while (index != none && (entries_[index].hash != hash || entries_[index].name != name)) {
      index = entries_[index].next;
    }
    return index;
  }

  void link(Index index) {
    Index& head = buckets_[entries_[index].hash & (buckets_.size() - 1)];
    entries_[index].next = head;
    head = index;
  }

  void grow() {
    buckets_.assign(std::max<std::size_t>(8, buckets_.size() * 2), none);
    for_each([this](Index index) { link(index); });
  }

  std::vector<Entry> entries_;
  std::vector<Index> buckets_;
  Index free_ = none;
  std::size_t size_ = 0;
};

}  // namespace takt::detail
