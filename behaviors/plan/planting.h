#pragma once

#include "core/collision/obstacles.h"
#include "kinematics/body/body.h"

namespace crewfit {

/// The inverse kinematics target for a planted foot.
struct Foothold {
  Transform foot;  ///< The ankle's transform in the world.
  double toes = 0.0;
  double swivel = 0.0;
  double lowest_knee = -any_depth;
};

/// A foot within this many metres of its foothold counts as planted.
constexpr double planted_miss = 0.001;

/// Leg IK that pins the ball of the foot, and lifts the heel if the leg is too short, the ankle too stiff or the knee
/// too low. Takes the trunk from `pose`, and places the leg in it. Returns the position error in metres.
double plant_foot(const Body& body, Side side, const Foothold& hold, Posture& posture, Pose& pose);

}  // namespace crewfit
