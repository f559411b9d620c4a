#pragma once

// The core, without takt/network/lockstep.hpp and takt/state/determinism.hpp.

#include "takt/context.hpp"
#include "takt/frame/pacer.hpp"
#include "takt/input/virtual_key.hpp"
#include "takt/time/format.hpp"
#include "takt/time/interpolated.hpp"
