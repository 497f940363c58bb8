#pragma once

#include "kinematics/collision/surroundings.h"
#include "world/plan_failure.h"

namespace crewfit {

/// Lays the hand on the surface near `rest` and returns true if it can. Otherwise lays it on the thigh, where that
/// suits the arm best, and returns false. In both cases the arm avoids nearby obstacles.
bool rest_arm(const Body& body, const Surroundings& surroundings, Side side, Posture& posture,
              const std::optional<Vec3>& rest = {});

/// The obstacle that a resting arm is clearly inside, if any. `rest_arm` places an arm even where it has no room.
std::optional<PlanFailure> resting_arm_collision(const Body& body, const Surroundings& surroundings, Side side,
                                                 const Posture& posture);

}  // namespace crewfit
