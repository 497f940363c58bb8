#pragma once

#include "reach/stance/stance.h"

namespace crewfit {

/// Moves a hand or foot just clear of the control that it holds, if any, and relaxes the shoulder. Nothing else moves.
void let_go(Stance& stance, LimbId limb);

}  // namespace crewfit
