#pragma once

#include "kinematics/solver/surroundings.h"

namespace crewfit {

/// Lays the hand on its own thigh, at the place along it that suits the arm and is clear.
void rest_arm(const Body& body, const Surroundings& surroundings, Side side, Posture& posture);

}  // namespace crewfit
