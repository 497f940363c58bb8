#pragma once

#include "analysis/checks/check.h"
#include "kinematics/skin/posed_skin.h"

namespace crewfit {

/// `skin` is posed as the stance is. `facing` turns the check's sweep into the world.
CheckResult judge_clearance(const Check& check, const Stance& stance, const Layout& layout, PosedSkin& skin,
                            const Quat& facing);

}  // namespace crewfit
