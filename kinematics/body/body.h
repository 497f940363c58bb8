#pragma once

#include "kinematics/body/capsules.h"
#include "kinematics/body/grips.h"
#include "kinematics/body/mass.h"
#include "kinematics/body/strength.h"
#include "kinematics/skeleton/limb_solver.h"
#include "kinematics/skeleton/mobility.h"

namespace crewfit {

/// Years: about the mean of ANSUR II.
constexpr double default_age = 30.0;

/// One person. Everyone has the same joints and the same skin topology; people differ by numbers only.
struct Body {
  Sex sex = Sex::female;
  Dimensions dimensions;  ///< With none unknown.
  Kit kit;
  double age = default_age;  ///< Affects strength only.
  Build build;
  Skeleton skeleton;
  Shape shape;
  BodyCapsules capsules;
  Masses masses;
  Strength strength;
  Effectors effectors;

  /// Whether that hand has extra capsules for an object that it holds.
  bool is_laden(Side side) const { return capsules.of(capsules.ends[arm_on(side)]).size() > hand_capsule_count; }

  /// The limb for `solve_limb`, with the weight and strength that affect its swivel.
  Limb limb(LimbId id) const;

  /// The grip's end-effector point, in the frame of the wrist or ankle.
  Vec3 effector(Grip grip, Side side) const { return for_side(effectors[grip], side); }
};

/// Builds a body. Unknown dimensions take their conditional means in the shipped population.
Body make_body(Sex sex, const Dimensions& known, const Kit& kit = {}, const Mobility& mobility = {},
               double age = default_age);

/// The person of that percentile of stature who is average in everything else.
Body make_body(Sex sex, double percentile, const Kit& kit = {});

/// Upright with arms hanging, on the ground between the feet at `position`.
Posture standing_posture(const Body& body, const Vec3& position = Vec3::Zero(), double heading = 0.0);

/// The upper arm's direction at its highest, as in the survey's overhead reach.
Vec3 overhead_direction(Side side);

}  // namespace crewfit
