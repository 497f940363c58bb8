#pragma once

#include "kinematics/body/body.h"
#include "kinematics/ik/goal.h"
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {

/// What the goals ask of one limb.
struct LimbTask {
  LimbId limb = LimbId::left_hand;
  const Goal* end = nullptr;
  const Goal* hinge = nullptr;
  Vec3 end_was = Vec3::Zero();  ///< Where the effector and the hinge started: a line or plane is met near there.
  Vec3 hinge_was = Vec3::Zero();
  bool planted = false;  ///< A foot whose toes stay where they are. The goal's place is that of their joint.
  std::optional<double> swivel;

  bool has_goal() const { return end != nullptr || hinge != nullptr; }
};

/// One of the many ways in which a limb can meet the same goal.
struct LimbStyle {
  double slack = 0.0;            ///< Metres short of full stretch.
  std::optional<double> swivel;  ///< Instead of the comfortable one.
  std::optional<Quat> end;       ///< The wrist or ankle, where the goal leaves it free.
};

/// How a limb did, in the world's frame.
struct LimbFit {
  Vec3 target = Vec3::Zero();
  Vec3 miss = Vec3::Zero();
  Vec3 turn = Vec3::Zero();
  Vec3 line = Vec3::Zero();  ///< Of the stretch, as a unit vector.
  Vec3 hinge_miss = Vec3::Zero();
  double excess = -1.0;
  double swivel = 0.0;
  bool limited = false;
};

/// Solves one limb from the trunk as it is placed in `pose`, with the shoulder girdle following the arm. Writes the
/// limb's angles to `posture` and its joints, down to the wrist or ankle, to `pose`.
LimbFit fit_limb(const Body& body, const LimbTask& task, const LimbStyle& style, Posture& posture, Pose& pose);

}  // namespace crewfit
