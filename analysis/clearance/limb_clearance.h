#pragma once

#include "reach/stance/stance.h"

namespace crewfit {

/// The distance in metres from a limb's skin to the nearest part that it may not touch, up to `Gap::widest`. It may
/// touch its own body and seat. The hand or foot may touch the `excused` parts, and a foot the part below it.
double limb_clearance(const Stance& stance, const Skin& skin, const Posture& posture, LimbId limb,
                      std::span<const PartId> excused);

}  // namespace crewfit
