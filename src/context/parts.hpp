#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "takt/state/archive.hpp"

namespace takt::detail {

/// The game's parts of the state, by name.
class Parts {
 public:
  struct Part {
    [[nodiscard]] bool is_there() const { return !owner || !owner->expired(); }

    std::function<void(Archive&)> transfer;  ///< Passes one value.
    const void* type;  ///< A snapshot's memory fits only a part of the same type.
    std::optional<std::weak_ptr<void>> owner = std::nullopt;
  };

  void add(std::string_view name, Part part) {
    // Those whose owner has ended are dropped in batches, so that adding takes constant time.
    if (all_.size() >= 2 * size_after_sweep_ + 16) {
      std::erase_if(all_, [](const auto& each) { return !each.second.is_there(); });
      size_after_sweep_ = all_.size();
    }
    all_.insert_or_assign(std::string(name), std::move(part));
  }
  void remove(std::string_view name) { all_.erase(std::string(name)); }
  /// Null if there is none.
  [[nodiscard]] Part* find(std::string_view name) {
    const auto found = all_.find(name);
    return found != all_.end() && found->second.is_there() ? &found->second : nullptr;
  }
  /// Calls `visit(name, part)` in the order of names.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& [name, part] : all_) {
      if (part.is_there()) visit(name, part);
    }
  }
  [[nodiscard]] std::size_t count() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(all_, [](const auto& each) { return each.second.is_there(); }));
  }

 private:
  std::map<std::string, Part, std::less<>> all_;
  std::size_t size_after_sweep_ = 0;
};

/// Makes a function of an archive one value, as if it were some type's `serialize`.
template <class Function>
void pass_as_one(Archive& archive, const Function& function) {
  struct One {
    void serialize(Archive& inner) { call(inner); }
    const Function& call;
  } one{function};
  archive(one);
}

}  // namespace takt::detail
