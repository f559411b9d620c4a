#pragma once

#include <utility>

#include "takt/detail/join.hpp"
#include "takt/detail/waiter.hpp"

namespace takt {

/// Runs `task` as a part of the one that awaits it.
inline detail::JoinOf<1> operator co_await(Task&& task) { return {1, {std::move(task)}}; }

/// Awaits waits and tasks side by side until one ends, and gives its number, from 0. The others are
/// cancelled. With `wait(seconds)` among them, that is a time-out.
template <class... Waits>
detail::JoinOf<sizeof...(Waits)> first_of(Waits... waits) {
  static_assert(sizeof...(Waits) > 0);
  return {1, {detail::as_task(std::move(waits))...}};
}

/// The same until all have ended, or one throws.
template <class... Waits>
detail::JoinOf<sizeof...(Waits)> all_of(Waits... waits) {
  return {sizeof...(Waits), {detail::as_task(std::move(waits))...}};
}

}  // namespace takt
