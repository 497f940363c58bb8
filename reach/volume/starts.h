#pragma once

#include "reach/stance/stance.h"
#include "reach/volume/strategy.h"

namespace crewfit {

/// A strategy's starting postures that are free of collision. `blocked` is set to a part that ruled one out.
std::vector<ReachStart> reach_starts_for(const Stance& stance, const Strategy& strategy, LimbId reaching,
                                         PartId& blocked);

}  // namespace crewfit
