#pragma once

#include <cstdint>
#include <vector>

#include "takt/state/state.hpp"

namespace takt::detail {

/// What a context knows of the steps that its source may still take back.
struct Prediction {
  /// A step's call on the frontend, such as a pause.
  struct Call {
    std::uint64_t moment;
    Callback callback;
  };

  bool is_on = false;           ///< Each step then stands only once the source has confirmed it.
  std::uint64_t moment = 0;     ///< The steps that have run and have not been taken back.
  std::size_t unconfirmed = 0;  ///< The latest of those.
  const Snapshot* confirmed_state = nullptr;  ///< From before them. Null if there are none.
  std::vector<Call> calls;                    ///< That wait for their steps to be confirmed.
};

}  // namespace takt::detail
