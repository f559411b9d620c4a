#include "schedule/callback_pool.hpp"

namespace takt::detail {

CallbackCell* CallbackPool::take() {
  if (free_.empty()) {
    // Room for every cell, so that giving one back never allocates.
    if (free_.capacity() <= cells_.size()) free_.reserve(2 * cells_.size() + 8);
    free_.push_back(&cells_.emplace_back());
  }
  CallbackCell* cell = free_.back();
  free_.pop_back();
  cell->destroy = nullptr;
  cell->pool = this;
  cell->users = 1;
  ++users_;
  return cell;
}

void CallbackPool::give_back(CallbackCell* cell) {
  free_.push_back(cell);
  drop_user();
}

void CallbackPool::drop_user() {
  if (--users_ == 0) delete this;
}

Callback::Callback(CallbackPool& pool) : cell_(pool.take()) {}

void Callback::recycle(CallbackCell* cell) noexcept {
  if (cell->destroy) cell->destroy(cell->storage.data());
  cell->pool->give_back(cell);
}

}  // namespace takt::detail
