#pragma once

#include "kinematics/collision/surroundings.h"
#include "kinematics/ik/goal.h"
#include "kinematics/ik/support.h"

namespace crewfit {

/// An inverse kinematics problem: the goals, what may move, and the constraints.
struct PostureProblem {
  std::span<const Goal> goals;  ///< At most one for each part of the body.
  ActiveDofs dofs;
  const Surroundings* surroundings = nullptr;  ///< If null, only self-collision is avoided.
  const SupportPolygon* support = nullptr;     ///< If null, balance is not kept.
  double clearance = 0.01;                     ///< The gap to the scene that a limb keeps if it can, in metres.
  bool may_press = false;  ///< An arm with a goal may be pressed into the person's own flesh, if it must.
};

struct PostureSolution {
  Posture posture;  ///< Always within the joint limits. If the goals are not met, the nearest to them.
  Cause cause = Cause::none;
  /// In metres: how far the first unmet goal is missed. A radian of orientation counts as 0.1 m.
  double shortfall = 0.0;
  Vec3 miss = Vec3::Zero();  ///< From that part of the body to its goal.
  PartId blocking_part = no_part;
  Joint blocked_bone = Joint::humanoid_root;
  Vec3 blocked_at = Vec3::Zero();
  /// Whether it is collision-free, balanced and meets the higher-priority goals. If not, `shortfall` is no true gap.
  bool is_legal = true;

  bool met() const { return cause == Cause::none; }
};

}  // namespace crewfit
