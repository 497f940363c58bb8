#pragma once

#include "core/base/units.h"
#include "world/hindrance.h"
#include "world/world.h"

namespace crewfit {

/// Why a task failed, such as "too far by 38 mm" or "seat taken by copilot".
std::string hindrance_text(const World& world, const Hindrance& hindrance, Units units);

/// Why a touch-up was left out.
std::string refusal_text(const World& world, const Hindrance& hindrance, Units units);

}  // namespace crewfit
