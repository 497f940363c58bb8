#pragma once

#include <array>

#include "kinematics/skeleton/joint_ranges.h"

namespace crewfit {

/// The seven degrees of freedom of an arm or a leg.
struct LimbAngles {
  Quat root = Quat::Identity();  ///< Against the chest or the pelvis.
  double hinge = 0.0;            ///< Flexion; 0 is straight.
  Quat end = Quat::Identity();   ///< For a wrist, the forearm's pronation too.
};

struct Girdle {
  double protraction = 0.0;  ///< At will, beyond what following the arm brings.
  double elevation = 0.0;
  /// The direction of the upper arm that the girdle is following. A solver must place the shoulder before it knows the
  /// arm exactly, so it leaves its close estimate here.
  Vec3 following = bone_axis();
};

/// Thumb first. Each digit has its spread, then its flexion at each joint from the base outwards.
using HandShape = std::array<std::array<double, 4>, 5>;

/// What a person chooses. Every one of the 94 joints follows from it, through the couplings.
struct Posture {
  Transform world_from_root;  ///< The root is midway between the hips.
  PerSection<Vec3> spine{{Vec3::Zero(), Vec3::Zero(), Vec3::Zero()}};
  PerSide<Girdle> girdles;
  PerLimb<LimbAngles> limbs;
  PerSide<HandShape> hands{};
  PerSide<double> toes{};
  PerSide<Vec3> gaze{{Vec3::UnitX(), Vec3::UnitX()}};  ///< Each eye's direction in the head's frame.
};

/// Where every joint is: `world_from_joint`.
using Pose = PerJoint<Transform>;

/// Sets a limb's angles and has the shoulder girdle follow.
void set_limb(Posture& posture, LimbId limb, const LimbAngles& angles);

/// The way that the pelvis faces, about the vertical.
Quat heading_of(const Posture& posture);

/// The nearest posture with every joint within its range.
Posture constrained(Posture posture, const JointRanges& ranges);

/// The most that any joint is past its limit, in roughly radians; zero if none is.
double worst_violation(const Posture& posture, const JointRanges& ranges);

/// The direction, or the nearest one within `limit` radians of straight ahead.
Vec3 within_cone(const Vec3& direction, double limit);

}  // namespace crewfit
