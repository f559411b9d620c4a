#pragma once

#include <algorithm>
#include <vector>

#include "takt/context/observer.hpp"

namespace takt::detail {

/// A context's observers, oldest first. They may come and go while they are being told.
class Observers {
 public:
  void add(Observer& observer) {
    remove(observer);
    list_.push_back(&observer);
  }
  void remove(Observer& observer) {
    const auto found = std::find(list_.begin(), list_.end(), &observer);
    if (found == list_.end()) return;
    *found = nullptr;
    while (!list_.empty() && !list_.back()) list_.pop_back();
  }
  [[nodiscard]] bool empty() const { return list_.empty(); }

  template <class Method, class... Arguments>
  void tell(Method method, Arguments&&... arguments) {
    if (list_.empty()) [[likely]]
      return;
    for (std::size_t i = 0; i < list_.size(); ++i) {
      if (list_[i]) (list_[i]->*method)(arguments...);
    }
  }

 private:
  std::vector<Observer*> list_;
};

}  // namespace takt::detail
