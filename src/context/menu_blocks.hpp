#pragma once

#include "takt/context.hpp"

namespace takt::detail {

// `ctx.input.block` and `unblock` for a text field of takt's own. The block is the frontend's even
// when a step asks for it, so what is typed under it is in no step's input.
void add_menu_block(Context& context);
void lift_menu_block(Context& context);

/// Whether a listener is being shown an event.
[[nodiscard]] bool is_hearing_events(const Context& context);

}  // namespace takt::detail
