#pragma once

#include "behaviors/world/stance.h"
#include "core/base/progress.h"

namespace crewfit {

/// The surface of furthest reach in every direction from the starting shoulder or hip, under the stance's harness and
/// with nothing in the way. It is smoothed inwards only, so it does not promise more than the person can do.
Mesh reach_envelope(const Stance& stance, LimbId limb, Grip grip, Colour colour, const Progress* progress = nullptr);

}  // namespace crewfit
