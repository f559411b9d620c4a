#pragma once

// The core, without takt/network/, takt/state/determinism.hpp and
// takt/state/files.hpp.

#include "takt/context.hpp"
#include "takt/frame/pacer.hpp"
#include "takt/input/virtual_key.hpp"
#include "takt/state/random.hpp"
#include "takt/time/format.hpp"
#include "takt/time/interpolated.hpp"
