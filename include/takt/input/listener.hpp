#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "takt/detail/forward.hpp"
#include "takt/input/event.hpp"

namespace takt {

enum class Verdict : std::uint8_t {
  Pass,
  /// Older listeners and the game do not see it. So that nothing sticks, the game still gets the
  /// release of a button that it holds, and an axis that is taken reads as centred.
  Take,
  /// The same, but the game learns where a button or axis is, with no press.
  Quiet,
};

using Listener = std::function<Verdict(const Event&)>;

/// Keeps a listener listening, until it ends or is assigned to. It may outlive the context.
class Subscription {
 public:
  Subscription() = default;
  Subscription(Subscription&&) = default;
  Subscription& operator=(Subscription&&) = default;

 private:
  friend class detail::Frontend;

  std::shared_ptr<Listener> listener_;
};

}  // namespace takt
