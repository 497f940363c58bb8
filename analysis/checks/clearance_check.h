#pragma once

#include "analysis/checks/check.h"
#include "kinematics/skin/posed_skin.h"

namespace crewfit {

/// Evaluates a clearance check. `skin` must be in the stance's pose. `facing` rotates the sweep into the world frame.
CheckResult evaluate_clearance(const Check& check, const Stance& stance, const Layout& layout, PosedSkin& skin,
                               const Quat& facing);

}  // namespace crewfit
