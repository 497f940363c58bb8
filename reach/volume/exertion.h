#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// How much nearer the body the hand must come, in metres, for the shoulder and elbow to hold the arm for `seconds`.
/// Negative if they already can. Any load must be included in the mass of the body's hand.
double strength_deficit(const Body& body, const Posture& posture, const Pose& pose, Side side, double seconds);

/// Effort from 0 (the starting posture) to 1 (strained): the norm of trunk lean, pelvis travel, limb elevation and limb
/// extension. It is an estimate for shading and ranking, not a posture score.
double effort_of(const Pose& start, const Posture& posture, const Pose& pose, LimbId limb);

}  // namespace crewfit
