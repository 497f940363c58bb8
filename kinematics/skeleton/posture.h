#pragma once

#include <array>

#include "kinematics/skeleton/joint_ranges.h"

namespace crewfit {

/// The seven degrees of freedom of an arm or a leg.
struct LimbAngles {
  Quat root = Quat::Identity();  ///< The shoulder or hip, relative to the chest or pelvis.
  double hinge = 0.0;            ///< Flexion; 0 is straight.
  Quat end = Quat::Identity();   ///< The wrist or ankle. A wrist's includes the forearm's pronation.
};

struct Girdle {
  double protraction = 0.0;  ///< Voluntary, on top of what the coupling to the arm gives.
  double elevation = 0.0;
  /// The upper arm's direction that drives the girdle's coupling, in the chest's frame. A solver must place the
  /// shoulder before it knows the arm exactly, so it stores its close estimate here.
  Vec3 following = bone_axis();
};

/// A digit's spread, then its flexion at each joint from the base outwards.
using DigitAngles = std::array<double, 4>;
using HandShape = std::array<DigitAngles, 5>;  ///< Thumb first.

DigitAngles blend(const DigitAngles& from, const DigitAngles& to, double share);
HandShape blend(const HandShape& from, const HandShape& to, double share);

/// The body's configuration: its independent degrees of freedom. All 94 joints follow from it through the couplings.
struct Posture {
  Transform world_from_root;  ///< The root is midway between the hips.
  PerSection<Vec3> spine{{Vec3::Zero(), Vec3::Zero(), Vec3::Zero()}};
  PerSide<Girdle> girdles;
  PerLimb<LimbAngles> limbs;
  PerSide<HandShape> hands{};
  PerSide<double> toes{};
  PerSide<Vec3> gaze{{Vec3::UnitX(), Vec3::UnitX()}};  ///< Each eye's direction in the head's frame.
};

/// Every joint's `world_from_joint`.
using Pose = PerJoint<Transform>;

/// A left-side vector or rotation as it is on that side. Mirroring is its own inverse, so this also converts back.
template <typename Value>
Value for_side(const Value& left, Side side) {
  return side == Side::left ? left : mirrored(left);
}

/// Sets a limb's angles and updates the shoulder girdle's coupling.
void set_limb(Posture& posture, LimbId limb, const LimbAngles& angles);

/// The heading of a foot or a pelvis, which its pitch does not change.
double yaw_of(const Quat& rotation);
/// The pelvis's yaw.
Quat heading_of(const Posture& posture);

/// The nearest posture with every joint within its range.
Posture constrained(Posture posture, const JointRanges& ranges);

/// The nearest direction within `limit` radians of the x axis.
Vec3 clamp_to_cone(const Vec3& direction, double limit);

}  // namespace crewfit
