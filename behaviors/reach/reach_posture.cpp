#include "behaviors/reach/reach_posture.h"

#include "behaviors/sit/resting_arms.h"
#include "core/base/random.h"
#include "kinematics/motion/body_path.h"
#include "kinematics/solver/posture_solver.h"

namespace crewfit {
namespace {

/// Other ways for one limb to meet its aim, from the trunk and the hold that a posture has.
class Regripper {
 public:
  Regripper(const Stance& stance, const Posture& first, LimbId limb, const Aim& aim)
      : body_(*stance.body),
        first_(first),
        contacts_(contacts_of(aim)),
        goal_(goal_for(limb, aim, contacts_)),
        task_{.limb = limb, .end = &goal_},
        pose_(pose_of(body_.skeleton, first)),
        clearance_(body_, &stance.surroundings, LimbsAvoid::everything, task_, pose_),
        swivel_(swivel_of(body_.limb(limb), first.limbs[limb],
                          aim.hand ? Vec3::Zero() : body_.effector(aim.grip, side_of(limb)))) {}
  Regripper(const Regripper&) = delete;
  Regripper& operator=(const Regripper&) = delete;

  /// With the swivel turned by this much, if the aim is still met and the limb is clear.
  std::optional<Posture> attempt(double turn, const Quat& end) {
    Posture trial = first_;
    const LimbFit fit = fit_limb(body_, task_, {.swivel = swivel_ + turn, .end = end}, trial, pose_);
    if (fit.miss.norm() + 0.1 * fit.turn.norm() > goal_tolerance) return std::nullopt;
    place_digits(body_.skeleton, trial, task_.limb, pose_);
    return clearance_.obstruction(pose_, 0.0).is_clear() ? std::optional(trial) : std::nullopt;
  }

  /// Of the last attempt, or else of the first posture.
  const Pose& pose() const { return pose_; }

 private:
  const Body& body_;
  const Posture& first_;
  std::vector<Allowance> contacts_;
  Goal goal_;
  LimbTask task_;
  Pose pose_;
  LimbClearance clearance_;
  double swivel_;
};

/// The solver keeps the palms apart, but not the fingers.
bool hands_cross(const Body& body, const Posture& posture) {
  const Pose pose = pose_of(body.skeleton, posture);
  for (const BodyCapsule& left : body.capsules.of(body.capsules.ends[LimbId::left_hand]).first(hand_capsule_count))
    for (const BodyCapsule& right : body.capsules.of(body.capsules.ends[LimbId::right_hand]).first(hand_capsule_count))
      if (penetration(left.placed(pose), right.placed(pose), own_body_part).depth > 0.003) return true;
  return false;
}

}  // namespace

std::vector<Allowance> contacts_of(const Aim& aim) {
  std::vector<Allowance> contacts(aim.parts.size());
  std::ranges::transform(aim.parts, contacts.begin(), [](PartId part) { return Allowance{part, any_depth}; });
  return contacts;
}

Goal goal_for(LimbId limb, const Aim& aim, std::span<const Allowance> contacts) {
  Goal goal{.part = end_of(limb), .place = Locus{aim.point}, .contacts = contacts};
  if (aim.hand)
    goal.orientation = aim.hand->rotation.normalized();
  else
    goal.grip = aim.grip;
  return goal;
}

Planned<Posture> posture_meeting(Stance stance, const Posture& start, const Aims& aims, std::optional<Freedom> freedom,
                                 bool is_hurried) {
  Posture shaped = start;
  PerLimb<std::vector<Allowance>> contacts;
  std::vector<Goal> goals;
  for (const LimbId limb : all_limbs) {
    if (!aims[limb]) continue;
    contacts[limb] = contacts_of(*aims[limb]);
    goals.push_back(goal_for(limb, *aims[limb], contacts[limb]));
    if (aims[limb]->hand) shaped.hands[side_of(limb)] = aims[limb]->hand->shape;
    if (!is_arm(limb)) stance.figure.foot_supported[side_of(limb)] = false;
  }
  const bool is_seated = stance.figure.seat.has_value();
  if (!is_seated && aims[LimbId::left_foot] && aims[LimbId::right_foot]) return Hindrance{Trouble::balance};
  // A seated leg gains nothing from the trunk.
  if (is_seated && !aims[LimbId::left_hand] && !aims[LimbId::right_hand])
    freedom = {.shoulders = false, .spine = false, .pelvis_tilt = false, .legs = false, .seated = true};
  const std::optional<SupportPolygon> support = freedom ? std::nullopt : stance.support(LimbId::left_hand);
  const Result<PostureSolution> solution = solve_posture(*stance.body, shaped,
                                                         {.goals = goals,
                                                          .freedom = freedom.value_or(stance.freedom()),
                                                          .surroundings = &stance.surroundings,
                                                          .support = support ? &*support : nullptr,
                                                          .is_hurried = is_hurried});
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
  Regripper regripper(stance, posture, arm_on(side), aim);
  const auto is_light = [&] { return pressing(*stance.body, side, regripper.pose()) < light; };
  if (is_light()) return;
  for (const double turn : {0.08, 0.16, 0.25, 0.4, -0.15}) {
    const std::optional<Posture> trial = regripper.attempt(sign_of(side) * turn, posture.limbs[arm_on(side)].end);
    if (!trial || !is_light()) continue;
    posture = *trial;
    return;
  }
}

std::vector<Posture> other_holds(const Stance& stance, const Posture& first, LimbId limb, const Aim& aim) {
  Regripper regripper(stance, first, limb, aim);
  const BallLimit& end_range = stance.body->limb(limb).range->end;
  Random random(1);
  std::vector<Posture> holds{first};
  for (int i = 0; i < (aim.hand ? 30 : 600) && holds.size() < 7; ++i) {
    const double spread = (0.3 + i / 600.0) * (is_arm(limb) ? 1.0 : 0.3);
    Vec3 bend;
    for (double& angle : bend) angle = 0.6 * spread * random.normal();
    const std::optional<Posture> trial = regripper.attempt(
        spread * random.normal(), end_range.clamp(first.limbs[limb].end * from_rotation_vector(bend)));
    const auto is_like = [&](const Posture& other) { return largest_turn(other, *trial) < 0.5; };
    if (trial && std::ranges::none_of(holds, is_like)) holds.push_back(*trial);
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
