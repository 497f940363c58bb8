#pragma once

#include "core/base/progress.h"
#include "reach/stance/stance.h"

namespace crewfit {

/// The reach envelope: the surface of a coarse reach volume, within the stance's harness and round its obstacles.
Mesh reach_envelope(const Stance& stance, LimbId limb, Grip grip, Colour colour, const Progress* progress = nullptr);

}  // namespace crewfit
