#include "reach/stance/let_go.h"

#include "kinematics/collision/limb_overlap.h"
#include "kinematics/ik/contact_solver.h"
#include "kinematics/ik/limb_fit.h"
#include "kinematics/motion/body_path.h"
#include "reach/stance/resting_arms.h"

namespace crewfit {
namespace {

/// Candidate displacements of the grip that may take it off its control, shortest first.
std::vector<Vec3> withdrawal_offsets(const Stance& stance, const LimbHold& hold) {
  const Quat& end = stance.pose[end_joint(hold.limb)].rotation;
  const Vec3 back = (stance.pose[hinge_joint(hold.limb)].translation - hold.point).normalized();
  // Away from the palm or the sole.
  const Vec3 off = end * (is_arm(hold.limb) ? Vec3(Vec3::UnitY() * sign_of(side_of(hold.limb))) : Vec3::UnitZ());
  std::vector<Vec3> ways;
  for (const double length : {0.03, 0.06, 0.1, 0.15})
    for (const Vec3& way : {off, back, Vec3(Vec3::UnitZ()), Vec3(back + Vec3::UnitZ()), Vec3(back + off)})
      ways.emplace_back(way.normalized() * length);
  return ways;
}

/// The posture for the first offset that ends collision-free, by a motion that touches only the control.
std::optional<Posture> withdrawn(const Stance& stance, const LimbHold& hold) {
  const Body& body = *stance.body;
  const LimbId limb = hold.limb;
  const Posture& holding = stance.figure.posture;
  const LimbAngles& angles = holding.limbs[limb];
  const LimbStyle style{.swivel = swivel_of(body.limb(limb), angles, body.effector(hold.grip, side_of(limb))),
                        .end = angles.end};
  Pose pose = stance.pose;
  for (const Vec3& way : withdrawal_offsets(stance, hold)) {
    Goal goal = hold.goal();
    goal.place->point += way;
    PostureSolution off{holding};
    if (is_arm(limb)) off.posture.girdles[side_of(limb)] = {};
    fit_limb(body, {.limb = limb, .end = &goal}, style, off.posture, pose);
    place_digits(body.skeleton, off.posture, limb, pose);
    if (!limb_overlap(body, stance.surroundings, pose, limb, {.is_working = true, .grip = hold.grip}).is_clear())
      continue;
    const PostureProblem problem{
        .goals = {&goal, 1}, .dofs = stance.dofs(), .surroundings = &stance.surroundings, .may_press = true};
    if (ContactSolver(body, holding, problem, off).is_straight_path_free(holding)) return off.posture;
  }
  return std::nullopt;
}

}  // namespace

void let_go(Stance& stance, LimbId limb) {
  const LimbHold* const hold = stance.figure.hold_of(limb);
  if (hold == nullptr) return;
  const std::optional<Posture> off = withdrawn(stance, *hold);
  Posture posture = off.value_or(stance.figure.posture);
  // A hand that cannot withdraw returns to its resting posture. A foot stays, for the reach to lift.
  if (!off && is_arm(limb) && stance.figure.seat)
    rest_arm(*stance.body, stance.surroundings.with_firm_seat(), side_of(limb), posture);
  else if (!off && is_arm(limb))
    copy_channels(standing_posture(*stance.body), only(limb), posture);
  std::erase_if(stance.figure.holds, [&](const LimbHold& one) { return one.limb == limb; });
  stance.adopt_posture(posture);
}

}  // namespace crewfit
