#pragma once

#include "kinematics/skeleton/couplings.h"
#include "kinematics/skeleton/posture.h"

namespace crewfit {

/// One person's bones. At rest every joint's frame is the world's, and arms and legs hang straight down.
struct Skeleton {
  PerJoint<Vec3> rest;             ///< Each joint's position at rest, from the floor below the hips.
  PerJoint<Vec3> offsets;          ///< Each joint's position at rest, from its parent.
  std::array<Vec3, 5> fingertips;  ///< From each left digit's last joint.
  GirdleRhythm rhythm;
  JointRanges ranges;

  /// Mirrors the left side of `rest` to the right, and derives the offsets.
  void finish();
};

/// Forward kinematics.
Pose pose_of(const Skeleton& skeleton, const Posture& posture);

// Forward kinematics in parts, for solvers that need only some joints. Each needs its parent joints placed already.
void place_trunk(const Skeleton& skeleton, const Posture& posture, Pose& pose);
void place_head(const Skeleton& skeleton, const Posture& posture, Pose& pose);
void place_limb(const Skeleton& skeleton, const Posture& posture, LimbId limb, Pose& pose);
void place_digits(const Skeleton& skeleton, const Posture& posture, LimbId limb, Pose& pose);

/// Places one finger or the thumb. Its wrist must be placed already.
void place_digit(const Skeleton& skeleton, const DigitAngles& angles, Side side, std::size_t digit, Pose& pose);

/// The shoulder's centre in the chest's frame.
Vec3 shoulder_in_chest(const Skeleton& skeleton, const Girdle& girdle, Side side);

/// The rotation of an elbow or a knee, including the knee's screw-home.
Quat hinge_rotation(LimbId limb, double flexion);

/// The first joint of a left digit that bends, from 0 for the thumb to 4.
constexpr Joint digit_base(std::size_t digit) {
  return digit == 0 ? Joint::l_thumb1 : Joint::l_index1 + 4 * (digit - 1);
}

Vec3 fingertip(const Skeleton& skeleton, const Pose& pose, Side side, std::size_t digit);

Vec3 point_between_eyes(const Pose& pose);
/// The mean gaze direction of the two eyes, as a unit vector in the world.
Vec3 line_of_sight(const Pose& pose, const Posture& posture);

}  // namespace crewfit
