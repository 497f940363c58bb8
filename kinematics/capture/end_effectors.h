#pragma once

#include "kinematics/capture/take.h"

namespace crewfit {

/// Retargets the performer's take to another body, preserving the world positions of the balls of the feet and the
/// hands' grips. Knees bend and the trunk leans as needed; what is still out of reach is recorded as an alteration.
void retarget_end_effectors(const Body& performer, const Body& body, Take& take);

}  // namespace crewfit
