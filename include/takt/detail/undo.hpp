#pragma once

#include <map>
#include <memory>
#include <utility>

#include "takt/detail/state_traits.hpp"

namespace takt::detail {

/// Keeps the objects that a load takes out of the game's containers, until it is known to have
/// worked. A snapshot could bring back their fields, but not their other members or addresses.
///
/// It never follows a pointer, since a container may have been a local of some `serialize`. After a
/// failure, the restore that visits each container again asks for what that one has lost.
class Undo {
 public:
  /// `give_back(holder, lost)` is called if the load fails.
  template <class Holder, class Lost, class GiveBack>
  Lost& keep(Holder& holder, Lost lost, GiveBack give_back) {
    struct Typed final : Kept {
      Typed(Lost&& value, GiveBack function) : held(std::move(value)), give(function) {}
      void give_to(void* place) override { give(*static_cast<Holder*>(place), held); }
      Lost held;
      GiveBack give;
    };
    auto kept = std::make_unique<Typed>(std::move(lost), give_back);
    Lost& held = kept->held;
    add({std::addressof(holder), &type_key<Holder>}, std::move(kept));
    return held;
  }
  template <class Holder>
  void put_back(Holder& holder) {
    put_back_at({std::addressof(holder), &type_key<Holder>});
  }

  bool has_failed = false;  ///< It then puts back, and no longer keeps.

 private:
  struct Kept {
    virtual ~Kept() = default;
    virtual void give_to(void* place) = 0;
  };
  using Place = std::pair<void*, const void*>;  // a holder, and its type

  void add(Place place, std::unique_ptr<Kept> kept);
  void put_back_at(Place place);

  std::multimap<Place, std::unique_ptr<Kept>> kept_;
};

}  // namespace takt::detail
