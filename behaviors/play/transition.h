#pragma once

#include "behaviors/sit/sitting.h"
#include "kinematics/capture/take.h"

namespace crewfit {

/// The first or last frame of a retargeted capture, and the spot to stand on before or after it.
struct TakeEnd {
  Posture posture;
  Vec3 velocity = Vec3::Zero();  ///< The pelvis's horizontal velocity, pointing away from the spot.
  Spot spot;
};

TakeEnd start_of(const Body& body, const Take& take);
TakeEnd end_of(const Body& body, const Take& take);

/// A transition clip from standing on the spot to that frame, with a step for each foot. Reverse it to stop.
Clip transition_to(const Body& body, const TakeEnd& end);

}  // namespace crewfit
