#pragma once

#include "core/base/units.h"
#include "world/plan_failure.h"
#include "world/world.h"

namespace crewfit {

/// Why a task failed, such as "too far by 38 mm" or "seat taken by copilot".
std::string failure_text(const World& world, const PlanFailure& failure, Units units);

/// Why a touch-up was left out.
std::string touch_up_failure_text(const World& world, const PlanFailure& failure, Units units);

}  // namespace crewfit
