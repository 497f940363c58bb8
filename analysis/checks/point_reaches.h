#pragma once

#include "analysis/checks/check.h"
#include "core/base/progress.h"

namespace crewfit {

/// Makes a reach check with each point as its target, all from the seat position that its member has in `frame`.
std::vector<CheckResult> reach_points(const World& world, const Frame& frame, const Check& check,
                                      std::span<const Vec3> points, Progress* progress = nullptr);

}  // namespace crewfit
