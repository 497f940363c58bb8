#include "behaviors/reach/reach_posture.h"

#include "behaviors/sit/resting_arms.h"
#include "core/base/random.h"
#include "kinematics/motion/body_path.h"
#include "kinematics/solver/posture_solver.h"

namespace crewfit {
namespace {

std::vector<Allowance> contacts_of(const Aim& aim) {
  std::vector<Allowance> contacts(aim.parts.size());
  std::ranges::transform(aim.parts, contacts.begin(), [](PartId part) { return Allowance{part, any_depth}; });
  return contacts;
}

/// The solver keeps the palms apart, but not the fingers.
bool hands_cross(const Body& body, const Posture& posture) {
  const Pose pose = pose_of(body.skeleton, posture);
  for (const BodyCapsule& left : body.capsules.of(body.capsules.ends[LimbId::left_hand]))
    for (const BodyCapsule& right : body.capsules.of(body.capsules.ends[LimbId::right_hand]))
      if (penetration(left.placed(pose), right.placed(pose), own_body_part).depth > 0.003) return true;
  return false;
}

}  // namespace

Planned<Posture> posture_meeting(Stance stance, const Posture& start, const Aims& aims,
                                 std::optional<Freedom> freedom) {
  PerLimb<std::vector<Allowance>> contacts;
  std::vector<Goal> goals;
  for (const LimbId limb : all_limbs) {
    if (!aims[limb]) continue;
    contacts[limb] = contacts_of(*aims[limb]);
    goals.push_back({.part = end_of(limb),
                     .place = Locus{aims[limb]->point},
                     .grip = aims[limb]->grip,
                     .contacts = contacts[limb]});
    if (!is_arm(limb)) stance.figure.foot_supported[side_of(limb)] = false;
  }
  const bool is_seated = stance.figure.seat.has_value();
  if (!is_seated && aims[LimbId::left_foot] && aims[LimbId::right_foot]) return Hindrance{Trouble::balance};
  // A seated leg gains nothing from the trunk.
  if (is_seated && !aims[LimbId::left_hand] && !aims[LimbId::right_hand])
    freedom = {.shoulders = false, .spine = false, .pelvis_tilt = false, .legs = false, .seated = true};
  const std::optional<SupportPolygon> support = freedom ? std::nullopt : stance.support(LimbId::left_hand);
  const Result<PostureSolution> solution = solve_posture(*stance.body, start,
                                                         {.goals = goals,
                                                          .freedom = freedom.value_or(stance.freedom()),
                                                          .surroundings = &stance.surroundings,
                                                          .support = support ? &*support : nullptr});
  if (!solution) return Hindrance{Trouble::gave_up};
  if (solution->cause == Cause::blocked)
    return Hindrance{Trouble::blocked, solution->blocking_part, solution->blocked_bone};
  if (!solution->met())
    return Hindrance{.trouble = static_cast<Trouble>(solution->cause), .shortfall = solution->shortfall};
  if (aims[LimbId::left_hand] && aims[LimbId::right_hand] && hands_cross(*stance.body, solution->posture))
    return Hindrance{Trouble::blocked, own_body_part, Joint::r_wrist};
  return solution->posture;
}

void spare_the_belly(const Stance& stance, Side side, const Aim& aim, Posture& posture) {
  constexpr double light = 0.005;
  const Body& body = *stance.body;
  Pose pose = pose_of(body.skeleton, posture);
  if (pressing(body, side, pose) < light) return;
  const std::vector<Allowance> contacts = contacts_of(aim);
  const Goal goal{.part = end_of(arm_on(side)), .place = Locus{aim.point}, .grip = aim.grip, .contacts = contacts};
  const LimbTask task{.limb = arm_on(side), .end = &goal};
  const LimbClearance clearance(body, &stance.surroundings, LimbsAvoid::everything, task, pose);
  const LimbAngles angles = posture.limbs[task.limb];
  const double swivel = swivel_of(body.limb(task.limb), angles, body.effector(aim.grip, side));
  for (const double turn : {0.08, 0.16, 0.25, 0.4, -0.15}) {
    Posture trial = posture;
    if (fit_limb(body, task, {.swivel = swivel + sign_of(side) * turn, .end = angles.end}, trial, pose).miss.norm() >
        goal_tolerance)
      continue;
    place_digits(body.skeleton, trial, task.limb, pose);
    if (pressing(body, side, pose) >= light || !clearance.obstruction(pose).is_clear()) continue;
    posture = trial;
    return;
  }
}

std::vector<Posture> other_holds(const Stance& stance, const Posture& first, LimbId limb, const Aim& aim) {
  const Body& body = *stance.body;
  const std::vector<Allowance> contacts = contacts_of(aim);
  const Goal goal{.part = end_of(limb), .place = Locus{aim.point}, .grip = aim.grip, .contacts = contacts};
  const LimbTask task{.limb = limb, .end = &goal};
  Pose pose = pose_of(body.skeleton, first);
  const LimbClearance clearance(body, &stance.surroundings, LimbsAvoid::everything, task, pose);
  const double swivel = swivel_of(body.limb(limb), first.limbs[limb], body.effector(aim.grip, side_of(limb)));
  Random random(1);
  std::vector<Posture> holds{first};
  for (int i = 0; i < 600 && holds.size() < 7; ++i) {
    const double spread = (0.3 + i / 600.0) * (is_arm(limb) ? 1.0 : 0.3);
    Vec3 bend;
    for (double& angle : bend) angle = 0.6 * spread * random.normal();
    const LimbStyle style{.swivel = swivel + spread * random.normal(),
                          .end = body.limb(limb).range->end.clamp(first.limbs[limb].end * from_rotation_vector(bend))};
    Posture trial = first;
    if (fit_limb(body, task, style, trial, pose).miss.norm() > goal_tolerance) continue;
    place_digits(body.skeleton, trial, limb, pose);
    const auto is_like = [&](const Posture& other) { return largest_turn(other, trial) < 0.5; };
    if (std::ranges::none_of(holds, is_like) && clearance.obstruction(pose).is_clear()) holds.push_back(trial);
  }
  holds.erase(holds.begin());
  return holds;
}

bool is_worth_holding(const Stance& stance, const Posture& holding, const Aims& wanted) {
  const auto height = [](const Posture& posture) { return posture.world_from_root.translation.z(); };
  if (height(holding) > height(stance.figure.posture) - 0.1) return true;
  const Planned<Posture> alone = posture_meeting(stance, stance.figure.posture, wanted);
  return !alone || height(holding) > height(*alone) - 0.1;
}

}  // namespace crewfit
