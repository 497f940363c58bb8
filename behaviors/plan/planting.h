#pragma once

#include "core/collision/obstacles.h"
#include "kinematics/body/body.h"

namespace crewfit {

struct Foothold {
  Transform foot;  ///< Of the ankle.
  double toes = 0.0;
  double swivel = 0.0;
  double lowest_knee = -any_depth;
};

/// A foot that misses its hold by no more than this is planted.
constexpr double planted_miss = 0.001;

/// Keeps the ball of the foot where the hold has it, lifting the heel if the leg is too short, the ankle too stiff or
/// the knee too low. The trunk is as it is in `pose`, where the leg is then placed. Gives the miss.
double plant(const Body& body, Side side, const Foothold& hold, Posture& posture, Pose& pose);

}  // namespace crewfit
