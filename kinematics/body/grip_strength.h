#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// An estimate of the peak force that this person can put on a control with this grip, in newtons. It is the mean for
/// their sex, age and size, and ignores posture and direction.
double grip_strength(const Body& body, Grip grip);

}  // namespace crewfit
