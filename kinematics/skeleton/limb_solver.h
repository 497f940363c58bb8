#pragma once

#include <optional>

#include "kinematics/skeleton/skeleton.h"
#include "kinematics/skeleton/strength_curve.h"

namespace crewfit {

/// What draws the elbow or knee away from its usual swivel. The sum should stay below 1: the usual swivel then always
/// has the last word, and the choice can never flip.
struct SwivelComfort {
  double hanging = 0.29;  ///< Letting the elbow hang, at most: it counts for more as the arm is heavier to hold.
  double twist = 0.3;     ///< Little twist at shoulder or hip.
  double end = 0.4;       ///< A straight wrist or ankle.
};

/// An arm or a leg: two bones, a ball joint at each end and a hinge between.
struct Limb {
  LimbId id = LimbId::left_hand;
  double upper = 0.0;
  double lower = 0.0;
  const LimbRange* range = nullptr;  ///< Without one, the joints have no limits.
  SwivelComfort comfort;
  double weight_moment = 0.0;  ///< Of an arm held out level, in newton metres.
  StrengthCurve lift;          ///< What raises it, against its elevation.
};

Limb limb_of(const Skeleton& skeleton, LimbId id);

/// Given in the frame of the chest or pelvis, moved to the limb's root.
struct LimbGoal {
  Vec3 position = Vec3::Zero();     ///< Where the effector should be.
  Vec3 effector = Vec3::Zero();     ///< A point of the hand or foot, from the wrist or ankle.
  std::optional<Quat> orientation;  ///< Of the hand or foot.
  Quat end = Quat::Identity();      ///< With no orientation, the wrist or ankle is held like this.
  std::optional<double> swivel;     ///< Wished for; the nearest legal one is taken. Empty picks the most comfortable.
  Vec3 down = -Vec3::UnitZ();
  double slack = 0.0;  ///< Metres short of full stretch to stop at.
};

struct LimbSolution {
  LimbAngles angles;  ///< Always legal.
  double swivel = 0.0;
  Vec3 miss = Vec3::Zero();     ///< From the effector to its goal.
  Vec3 turn = Vec3::Zero();     ///< The rotation vector still needed to meet the orientation.
  double excess = 0.0;          ///< How far the goal is beyond full stretch; negative within it.
  Vec3 stretch = Vec3::Zero();  ///< The line along which `excess` is measured, from the root to its far end.
  bool limited = false;         ///< Whether a joint's limit, other than full stretch, kept it from the goal.
};

/// IKAN, in closed form (Tolani and Badler 1996). A goal that cannot be met gives the nearest legal limb.
///
/// Swivel turns the hinge about the line from the root to the effector. Its zero is a fixed direction carried to that
/// line by the least rotation (Slonneger et al. 2011, section 2.4.1), which leaves one singularity where no limb can
/// point: behind the back for an arm, straight up for a leg.
LimbSolution solve_limb(const Limb& limb, const LimbGoal& goal);

/// The upper bone's direction at the most comfortable swivel, limits aside. Much quicker than a whole solve.
Vec3 likely_direction(const Limb& limb, const LimbGoal& goal);

/// Where these angles put the hand or foot, from the limb's root.
Transform end_placement(const Limb& limb, const LimbAngles& angles);

/// The swivel of these angles, about the line to this point of the hand or foot.
double swivel_of(const Limb& limb, const LimbAngles& angles, const Vec3& effector = Vec3::Zero());

/// The swivel that brings the elbow or knee nearest to a point.
double swivel_towards(const Limb& limb, const LimbGoal& goal, const Vec3& point);

/// The furthest from its root that the limb can put the goal's effector, with the wrist or ankle held as `goal.end`.
double full_stretch(const Limb& limb, const LimbGoal& goal);

}  // namespace crewfit
