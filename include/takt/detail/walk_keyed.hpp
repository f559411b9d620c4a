#pragma once

// Maps and sets, ordered or not. A part of walk.hpp.

#include "takt/detail/walk_containers.hpp"

namespace takt::detail {

template <class T>
concept Mapped = requires {
  typename T::mapped_type;
};
template <class T>
concept Unordered = requires {
  typename T::hasher;
};

template <class Items, class Item>
auto& key_of(Item& item) {
  if constexpr (Mapped<Items>) {
    return item.first;
  } else {
    return item;
  }
}

template <class Key>
void blame_key(Medium& medium, const Key& key, std::size_t index) {
  if constexpr (std::is_same_v<Key, std::string>) {
    medium.blame_key(key);
  } else if constexpr (std::is_integral_v<Key> || std::is_enum_v<Key>) {
    medium.blame_number(static_cast<std::int64_t>(key));
  } else {
    medium.blame_item(index);
  }
}

template <class Items, class P, class Item>
void save_entry(const P& pass, Item& item) {
  walk(pass, const_cast<typename Items::key_type&>(key_of<Items>(item)));  // which is only read
  if constexpr (Mapped<Items>) walk(pass, item.second);
}

/// A sum, so that the order does not count.
template <class Items>
void hash_unordered(const MemoryPass<Pass::Hash>& pass, Items& items) {
  std::uint64_t sum = 0;
  for (auto& item : items) {
    Hasher hasher;
    Archive one(hasher, pass.medium.scene);
    save_entry<Items>(MemoryPass<Pass::Hash>{one}, item);
    if (one.error()) pass.medium.refuse(*one.error());
    sum += one.medium.hash();
  }
  pass.flat(sum);
}

/// Loads a map's or a set's entries one by one. An entry that is there keeps its node. While the
/// keys come in the order that they have, as they mostly do, nothing is looked up.
template <class Items>
class EntryLoader {
 public:
  using Key = typename Items::key_type;

  EntryLoader(Items& items, Undo* undo) : items_(items), undo_(undo), next_(items.begin()) {}

  /// The entry with that key, which it may take.
  typename Items::iterator find_or_add(Key& key) {
    may_differ = !std::is_same_v<Key, std::string>;
    if (next_ != items_.end() && is_same(key_of<Items>(*next_), key)) return next_++;
    set_rest_aside();
    may_differ = true;
    if (const auto found = rest_ ? rest_->find(key) : next_; rest_ && found != rest_->end())
      return items_.insert(items_.end(), rest_->extract(found));
    may_differ = false;
    if constexpr (Mapped<Items>) {
      return items_.emplace_hint(items_.end(), std::piecewise_construct,
                                 std::forward_as_tuple(std::move(key)), std::tuple<>());
    } else {
      return items_.emplace_hint(items_.end(), std::move(key));
    }
  }

  /// Takes out the entries that have not been loaded so far.
  void set_rest_aside() {
    if (next_ == items_.end()) return;
    if constexpr (Unordered<Items>) {
      own_rest_.emplace(0, items_.hash_function(), items_.key_eq(), items_.get_allocator());
    } else {
      own_rest_.emplace(items_.key_comp(), items_.get_allocator());
    }
    rest_ = !undo_ ? &*own_rest_
                   : &undo_->keep(items_, std::move(*own_rest_),
                                  [](Items& to, Items& from) { to.merge(from); });
    while (next_ != items_.end()) rest_->insert(rest_->end(), items_.extract(next_++));
  }

  bool may_differ =
      false;  ///< The last entry was there, and its key is only known to be equivalent.

 private:
  [[nodiscard]] bool is_same(const Key& a, const Key& b) const {
    if constexpr (std::is_same_v<Key, std::string>) {
      return a == b;
    } else if constexpr (Unordered<Items>) {
      return items_.key_eq()(a, b);
    } else {
      return !items_.key_comp()(a, b) && !items_.key_comp()(b, a);
    }
  }

  Items& items_;
  Undo* undo_;
  typename Items::iterator next_;  // the first that has not been loaded
  Items* rest_ = nullptr;
  std::optional<Items> own_rest_;
};

template <class P, class Items>
void load_entries(const P& pass, Items& items, std::size_t count, Undo* undo) {
  using Key = typename Items::key_type;
  if (!pass.medium.may_make(count - std::min(count, items.size()),
                            sizeof(typename Items::value_type) + 4 * sizeof(void*)))
    return;
  EntryLoader loader(items, undo);
  Key own{};
  Key* key = &own;
  if constexpr (std::is_same_v<Key, std::string>) {
    if (pass.medium.scene) key = pass.medium.scene->spare_text;
  }
  for (std::size_t i = 0; i < count; ++i) {
    [[maybe_unused]] std::uint8_t* const key_start = pass.medium.next;
    walk(pass, *key);
    if (pass.has_failed()) return pass.medium.blame_item(i);
    [[maybe_unused]] const auto entry = loader.find_or_add(*key);
    if constexpr (!std::is_integral_v<Key> && !std::is_enum_v<Key>) {
      // The entry's own key takes the same place, but may differ in what the order passes over.
      if (loader.may_differ) {
        pass.medium.next = key_start;
        walk(pass, const_cast<Key&>(key_of<Items>(*entry)));
      }
    }
    if constexpr (Mapped<Items>) {
      walk(pass, entry->second);
      if (pass.has_failed()) return blame_key(pass.medium, entry->first, i);
    }
  }
  loader.set_rest_aside();
  pass.archive.require(items.size() == count, "two of its keys are now the same");
}

template <class Items>
constexpr bool require_default_entries() {
  if constexpr (Mapped<Items>) {
    if (!require_default<typename Items::mapped_type>()) return false;
  }
  return require_default<typename Items::key_type>();
}

template <class P, class Items>
void walk_keyed(const P& pass, Items& items) {
  [[maybe_unused]] Undo* undo = undo_for(pass, items);
  [[maybe_unused]] const std::size_t count =
      pass.open(Mapped<Items> ? ValueTag::Map : ValueTag::Set, items.size());
  if (pass.has_failed()) return pass.close();
  if constexpr (P::loads) {
    if constexpr (require_default_entries<Items>()) load_entries(pass, items, count, undo);
  } else if constexpr (P::kind == Pass::Hash && Unordered<Items>) {
    hash_unordered(pass, items);
  } else {
    std::size_t index = 0;
    for (auto item = items.begin(); item != items.end() && !pass.has_failed(); ++item, ++index) {
      save_entry<Items>(pass, *item);
      if (pass.has_failed()) blame_key(pass.medium, key_of<Items>(*item), index);
    }
  }
  pass.close();
}

}  // namespace takt::detail
