#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "takt/detail/callback.hpp"

namespace takt::detail {

/// Cells for callbacks. It lives until its context and its last callback are both gone.
class CallbackPool {
 public:
  struct Release {
    void operator()(CallbackPool* pool) const { pool->drop_user(); }
  };
  using Handle = std::unique_ptr<CallbackPool, Release>;

  CallbackCell* take();
  void give_back(CallbackCell* cell);

 private:
  void drop_user();

  std::deque<CallbackCell> cells_;
  std::vector<CallbackCell*> free_;
  std::size_t users_ = 1;
};

}  // namespace takt::detail
