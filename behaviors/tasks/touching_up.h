#pragma once

#include "behaviors/crew/company.h"

namespace crewfit {

/// Places the tasks' touch-ups in the finished timeline. One that would take the body into anything is left out, and
/// listed among its refusals.
void add_touch_ups(const Company& company, Timeline& timeline);

}  // namespace crewfit
