#pragma once

// All of the core.

#include "takt/context.hpp"
#include "takt/frame/pacer.hpp"
#include "takt/time/format.hpp"
#include "takt/time/interpolated.hpp"
