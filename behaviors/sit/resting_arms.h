#pragma once

#include "behaviors/plan/hindrance.h"
#include "kinematics/solver/surroundings.h"

namespace crewfit {

/// Lays the hand on the surface at `rest`, near that point, and gives whether it could. Otherwise it goes on its own
/// thigh, at the place along it that suits the arm and is clear.
bool rest_arm(const Body& body, const Surroundings& surroundings, Side side, Posture& posture,
              const std::optional<Vec3>& rest = {});

/// How much deeper the forearm or hand is in the trunk, the thigh or the other hand than it would lie there.
double pressing(const Body& body, Side side, const Pose& pose);

/// An arm is put to rest even where there is no room for it. This is what it is then plainly in.
std::optional<Hindrance> arm_meets(const Body& body, const Surroundings& surroundings, Side side,
                                   const Posture& posture);

/// Lifts the hand a little and turns the elbow out, until the forearm no longer presses into the belly or the thigh.
/// Gives whether it is clear of them.
bool ease_off(const Body& body, const Surroundings& surroundings, Side side, Posture& posture);

}  // namespace crewfit
