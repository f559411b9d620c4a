#pragma once

// Lists, arrays, maps, sets, optionals and variants. A part of walk.hpp.
//
// A load goes into the objects that are there, so their members that are no state stay. What it
// takes out of a container goes to the `Undo`, if there is one.

#include "takt/detail/walk_records.hpp"

namespace takt::detail {

/// Null unless a load is under way that can still fail. If one has failed, `holder` first gets back
/// what it has lost.
template <class P, class Holder>
Undo* undo_for(const P& pass, Holder& holder) {
  Undo* undo = P::loads ? pass.medium.undo : nullptr;
  if (!undo || !undo->has_failed) return undo;
  undo->put_back(holder);
  return nullptr;
}

template <class Items>
using ItemOf = std::iter_value_t<decltype(std::begin(std::declval<Items&>()))>;

/// False, after one compile error, if a load could not make one.
template <class Item>
constexpr bool require_default() {
  static_assert(HasDefault<Item> || std::is_array_v<Item>,
                "takt: a load must be able to make an item of this container; give its type a "
                "default constructor");
  return HasDefault<Item> || std::is_array_v<Item>;
}

/// With a small item's `serialize` inline, the loop is only copies. A large one's would take long
/// to compile.
template <Pass Kind, class Item>
TAKT_FLAT TAKT_COLD void walk_small_items(Archive& archive, Item* items, std::size_t count) {
  const MemoryPass<Kind> own{archive};
  for (Item* const end = items + count; items != end; ++items) walk(own, *items);
}

/// Those from number `first` up to `last`.
template <class P, class Items>
void walk_items(const P& pass, Items& items, std::size_t first, std::size_t last) {
  using Item = ItemOf<Items>;
  auto at = std::next(std::begin(items), static_cast<std::ptrdiff_t>(first));
  if constexpr (std::contiguous_iterator<decltype(at)> && P::template takes_blocks<Item>) {
    if (last > first) pass.block(std::addressof(*at), last - first);
  } else if constexpr (std::contiguous_iterator<decltype(at)> && P::kind <= Pass::Hash &&
                       std::is_trivially_copyable_v<Item> && sizeof(Item) <= 128) {
    if (last > first) walk_small_items<P::kind>(pass.archive, std::addressof(*at), last - first);
  } else {
    for (std::size_t i = first; i < last; ++i, ++at) {
      if constexpr (std::is_reference_v<decltype(*at)>) {
        walk(pass, *at);
      } else {  // as in a vector of bools
        Item item = *at;
        walk(pass, item);
        if constexpr (P::loads) *at = item;
      }
      if (pass.has_failed()) return pass.medium.blame_item(i);
    }
  }
}

template <class List>
void shrink(List& list, std::size_t size, Undo* undo) {
  using Item = ItemOf<List>;
  if constexpr (requires { list.splice(list.end(), list); }) {
    if (undo) {
      List& lost = undo->keep(list, List(list.get_allocator()),
                              [](List& to, List& from) { to.splice(to.end(), from); });
      lost.splice(lost.end(), list, std::next(list.begin(), static_cast<std::ptrdiff_t>(size)),
                  list.end());
    }
  } else if constexpr (requires { list.before_begin(); }) {
    if (undo) {
      List& lost = undo->keep(list, List(list.get_allocator()), [](List& to, List& from) {
        to.splice_after(std::next(to.before_begin(), std::ranges::distance(to)), from);
      });
      lost.splice_after(lost.before_begin(), list,
                        std::next(list.before_begin(), static_cast<std::ptrdiff_t>(size)),
                        list.end());
    }
  } else if constexpr ((is_a<List, std::vector> ||
                        std::is_nothrow_move_constructible_v<Item>)&&!Number<Item> &&
                       requires(Item item) { list.push_back(std::move(item)); }) {
    if (undo) {
      const auto first = std::next(list.begin(), static_cast<std::ptrdiff_t>(size));
      undo->keep(list, std::vector<Item>(std::move_iterator(first), std::move_iterator(list.end())),
                 [](List& to, std::vector<Item>& from) {
                   for (Item& item : from) to.push_back(std::move(item));
                 });
    }
  }
  list.resize(size);
}

/// A vector's old memory is kept, so that its items can go back to their addresses.
template <class List>
void grow(List& list, std::size_t size, Undo* undo) {
  if constexpr (is_a<List, std::vector>) {
    if (undo && !list.empty() && size > list.capacity()) {
      List other(list.get_allocator());
      other.reserve(size);
      for (auto&& item : list) other.push_back(std::move(item));
      list.swap(other);
      undo->keep(list, std::move(other), [](List& to, List& old) {
        const std::size_t count = std::min(old.size(), to.size());
        old.clear();
        for (std::size_t i = 0; i < count; ++i) old.push_back(std::move(to[i]));
        to.swap(old);
      });
    }
  }
  list.resize(size);
}

/// A vector of bytes is saved whole, and loads into a list of any numbers that can hold them.
template <class List>
void read_blob(const ReadPass& pass, List& list, Undo* undo) {
  const std::span<const std::uint8_t> bytes = pass.bytes();
  bytes.size() > std::size(list) ? grow(list, bytes.size(), undo) : list.resize(bytes.size());
  const std::uint8_t* byte = bytes.data();
  bool fits = true;
  for (auto& item : list) {
    item = static_cast<ItemOf<List>>(*byte);
    fits &= static_cast<int>(static_cast<Portable<ItemOf<List>>>(item)) == *byte++;
  }
  pass.archive.require(fits, "a number is out of range");
}

template <class P, class List>
void walk_list(const P& pass, List& list) {
  using Item = ItemOf<List>;
  [[maybe_unused]] Undo* undo = undo_for(pass, list);
  if constexpr (P::kind == Pass::Write && std::is_same_v<List, Bytes>) return pass.blob(list);
  if constexpr (P::kind == Pass::Read && is_a<List, std::vector> && Number<Item> &&
                !std::is_same_v<Item, bool>) {
    if (pass.medium.shapes ? pass.medium.take_if(ValueTag::Blob) : std::is_same_v<List, Bytes>)
      return read_blob(pass, list, undo);
  }
  auto had = static_cast<std::size_t>(std::ranges::distance(list));
  const std::size_t count = pass.open(ValueTag::List, had);
  if (pass.has_failed()) return pass.close();
  if constexpr (P::loads) {
    if (count < had) shrink(list, count, undo);
    // One that is not a standard container, as a valarray, may lose its items by growing.
    if (!requires { list.get_allocator(); } && count > had &&
        pass.medium.may_make(count - had, sizeof(Item)))
      list.resize(had = count);
  }
  // Those that are there come first, while they are at the addresses that the undo will find.
  walk_items(pass, list, 0, std::min(count, had));
  if constexpr (P::loads) {
    if (count > had && pass.medium.may_make(count - had, sizeof(Item))) {
      grow(list, count, undo);
      walk_items(pass, list, had, count);
    }
  }
  pass.close();
}

template <class P, class Items>
void walk_range(const P& pass, Items& items) {
  if constexpr (requires { items.resize(0); }) {
    if constexpr (require_default<ItemOf<Items>>()) walk_list(pass, items);
  } else {
    const auto size = static_cast<std::size_t>(std::ranges::distance(items));
    const std::size_t saved = pass.open_array(size);
    if (!pass.has_failed()) walk_items(pass, items, 0, saved);
    using Item = ItemOf<Items>;
    if constexpr (P::kind == Pass::Read && (HasDefault<Item> || std::is_array_v<Item>)) {
      auto at = std::next(std::begin(items), static_cast<std::ptrdiff_t>(saved));
      for (; at != std::end(items) && !pass.has_failed(); ++at) {
        Item* fresh = pass.enclosing ? pass.enclosing->default_of(*at) : nullptr;
        take_default(pass, *at, fresh ? *fresh : std::make_unique<std::array<Item, 1>>()->front());
      }
    }
    pass.close();
  }
}

/// A stack or a queue.
template <class P, class T>
void walk_adaptor(const P& pass, T& adaptor) {
  struct Opened : T {
    static auto& items_of(T& outer) { return outer.*&Opened::c; }
    static void make_heap([[maybe_unused]] T& outer) {
      if constexpr (requires { typename T::value_compare; }) {
        auto& items = items_of(outer);
        const auto& order = outer.*&Opened::comp;
        if (!std::is_heap(items.begin(), items.end(), order))
          std::make_heap(items.begin(), items.end(), order);
      }
    }
  };
  walk(pass, Opened::items_of(adaptor));
  // It may have been saved as a list, or in another order.
  if constexpr (P::kind == Pass::Read) {
    if (!pass.has_failed()) Opened::make_heap(adaptor);
  }
}

template <class T>
concept MayHoldNothing = is_a<T, std::optional> || is_a<T, std::unique_ptr>;

template <class Holder>
void keep_whole(Holder& holder, Undo* undo) {
  // A move that may throw can be a copy, which need not compile though the trait says that it does.
  if constexpr (std::is_nothrow_move_constructible_v<Holder>) {
    if (!undo) return;
    undo->keep(holder, std::move(holder), [](Holder& to, Holder& from) {
      std::destroy_at(std::addressof(to));
      std::construct_at(std::addressof(to), std::move(from));
    });
  }
}

template <class Item>
void require_one_class() {
  static_assert(!std::is_polymorphic_v<Item> || std::is_final_v<Item>,
                "takt: a load cannot know which class to make; use a variant, or write serialize");
}

template <class P, class Holder>
void walk_optional(const P& pass, Holder& holder) {
  using Item = std::remove_reference_t<decltype(*holder)>;
  if constexpr (is_a<Holder, std::unique_ptr>) require_one_class<Item>();
  [[maybe_unused]] Undo* undo = undo_for(pass, holder);
  const bool is_set = pass.open_optional(static_cast<bool>(holder), MayHoldNothing<Item>);
  if (pass.has_failed()) return;
  if constexpr (P::loads) {
    if (holder && !is_set) {
      keep_whole(holder, undo);
      holder.reset();
    } else if (!holder && is_set) {
      if (!pass.medium.may_make(1, sizeof(Item))) return;
      if constexpr (!require_default<Item>()) {
        return;
      } else if constexpr (is_a<Holder, std::unique_ptr>) {
        holder.reset(new Item());
      } else if constexpr (requires { holder.emplace(); }) {
        holder.emplace();
      } else {
        holder.emplace(Item());
      }
    }
  }
  if (is_set) walk(pass, *holder);
}

template <class P, class... Kinds>
void walk_variant(const P& pass, std::variant<Kinds...>& variant) {
  [[maybe_unused]] Undo* undo = undo_for(pass, variant);
  const std::size_t saved = pass.open_choice(variant.index());
  if (pass.archive.require(saved < sizeof...(Kinds), "the game's variant has no such kind")) {
    with_index(saved, std::index_sequence_for<Kinds...>{}, [&](auto index) {
      if constexpr (P::loads) {
        using Kind = std::variant_alternative_t<index, std::variant<Kinds...>>;
        if (variant.index() != index) {
          keep_whole(variant, undo);
          if constexpr (requires { variant.template emplace<index>(); }) {
            variant.template emplace<index>();
          } else if constexpr (require_default<Kind>()) {
            variant.template emplace<index>(Kind());
          }
        }
      }
      walk(pass, *std::get_if<index>(&variant));
    });
  }
  pass.close();
}

}  // namespace takt::detail

#include "takt/detail/walk_keyed.hpp"
