#pragma once

#include <optional>

#include "kinematics/skeleton/skeleton.h"
#include "kinematics/skeleton/strength_curve.h"

namespace crewfit {

/// Weights of the comfort terms that pull the swivel from its default, which has weight 1. While their sum is below 1
/// the default dominates, and the swivel cannot flip.
struct SwivelComfort {
  double hanging = 0.29;  ///< Gravity on the elbow. This is the maximum, approached as the effort of holding rises.
  double twist = 0.3;     ///< Little twist at shoulder or hip.
  double end = 0.4;       ///< A straight wrist or ankle.
};

/// An arm or a leg as a 7-DOF chain: two bones (lengths in metres), a ball joint at each end and a hinge between.
struct Limb {
  LimbId id = LimbId::left_hand;
  double upper = 0.0;
  double lower = 0.0;
  const LimbRange* range = nullptr;  ///< Null for no joint limits.
  SwivelComfort comfort;
  double weight_moment = 0.0;  ///< The gravity torque at the shoulder with the arm level, in newton metres.
  StrengthCurve lift;          ///< Shoulder strength against the arm's elevation.
};

Limb limb_of(const Skeleton& skeleton, LimbId id);

/// A target for one limb, with the axes of the chest or pelvis and the origin at the shoulder or hip.
struct LimbGoal {
  Vec3 position = Vec3::Zero();     ///< Where the effector should be.
  Vec3 effector = Vec3::Zero();     ///< A point of the hand or foot, in the frame of the wrist or ankle.
  std::optional<Quat> orientation;  ///< The wanted rotation of the hand or foot.
  Quat end = Quat::Identity();      ///< The wrist's or ankle's rotation when `orientation` is empty.
  std::optional<double> swivel;     ///< Radians; the nearest legal value is used. Empty picks the most comfortable.
  Vec3 down = -Vec3::UnitZ();
  double slack = 0.0;  ///< Metres short of full stretch to stop at.
};

struct LimbSolution {
  LimbAngles angles;  ///< Always within the joint limits.
  double swivel = 0.0;
  Vec3 miss = Vec3::Zero();     ///< From the effector to its goal.
  Vec3 turn = Vec3::Zero();     ///< The rotation vector still needed to meet the orientation.
  double excess = 0.0;          ///< Metres by which the goal is beyond full stretch; negative within it.
  Vec3 stretch = Vec3::Zero();  ///< The line along which `excess` is measured, from the root to its far end.
  bool limited = false;         ///< Whether a joint's limit, other than full stretch, kept it from the goal.
};

/// Analytic inverse kinematics (IKAN, Tolani and Badler 1996). A goal that cannot be met gives the nearest legal limb.
///
/// The swivel angle turns the elbow or knee about the line from root to effector. Its zero is a fixed direction carried
/// to that line by the shortest rotation (Slonneger et al. 2011, section 2.4.1). The one singularity is where no limb
/// can point: behind the back for an arm, straight up for a leg.
LimbSolution solve_limb(const Limb& limb, const LimbGoal& goal);

/// The upper bone's direction at the most comfortable swivel, ignoring ball joint limits. Much quicker than a solve.
Vec3 estimate_upper_direction(const Limb& limb, const LimbGoal& goal);

/// The limb's forward kinematics: the wrist's or ankle's transform, relative to the limb's root.
Transform end_placement(const Limb& limb, const LimbAngles& angles);

/// The swivel angle of a posed limb, about the line from its root to `effector`.
double swivel_of(const Limb& limb, const LimbAngles& angles, const Vec3& effector = Vec3::Zero());

/// The swivel that brings the elbow or knee nearest to a point.
double swivel_towards(const Limb& limb, const LimbGoal& goal, const Vec3& point);

/// The greatest distance from root to effector, with the wrist or ankle held at `goal.end`.
double full_stretch(const Limb& limb, const LimbGoal& goal);

}  // namespace crewfit
