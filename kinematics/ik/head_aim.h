#pragma once

#include "kinematics/body/body.h"
#include "kinematics/ik/goal.h"
#include "kinematics/skeleton/skeleton.h"

namespace crewfit {

/// The head's Euler angles relative to the upper torso: yaw to the left, then pitch down, then roll to the right.
struct HeadAim {
  double yaw = 0.0;
  double pitch = 0.0;
  double roll = 0.0;

  Quat rotation() const { return from_fixed_angles({roll, pitch, yaw}); }
};

HeadAim head_aim_of(const Skeleton& skeleton, const Vec3& neck);

/// The aim that faces along a direction in the upper torso's frame, with no roll.
HeadAim aim_along(const Vec3& direction);

/// The neck's three angles that give this aim, by Newton's method. Joint limits are ignored.
Vec3 neck_for(const Skeleton& skeleton, const HeadAim& aim);

/// Scales the aim towards straight ahead until it is within the neck's ranges.
HeadAim clamp_to_neck_range(const Skeleton& skeleton, HeadAim aim);

/// Turns each eye towards a gaze goal, within the eye's range.
void aim_eyes(const Body& body, const Goal& gaze, const Pose& pose, Posture& posture);

}  // namespace crewfit
