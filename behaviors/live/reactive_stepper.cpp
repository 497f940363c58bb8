#include "behaviors/live/reactive_stepper.h"

#include "kinematics/ik/support.h"

namespace crewfit {
namespace {

/// The most that a heel may be lifted after this many seconds more. The rate is an estimate for a runner's push-off.
double heel_lift_after(double toes, double seconds) { return std::min(radians(45), radians(1000) * seconds - toes); }

/// A leg that misses its foot's place by more metres than this cannot stand there.
constexpr double tracked_miss = 0.002;

}  // namespace

double stand_leg(const Body& body, Side side, const FootGoal& goal, double heel_lift, Posture& posture, Pose& pose) {
  const Limb leg = limb_of(body.skeleton, leg_on(side));
  const Transform foot = inverse({posture.world_from_root.rotation, hip_of(body, side, posture)}) * goal.foot;
  // A straight leg's swivel is undefined, so use that of a slightly bent one.
  const Vec3 line = foot.translation.normalized() * std::min(foot.translation.norm(), 0.98 * (leg.upper + leg.lower));
  const Vec3 across = (foot.rotation * Vec3::UnitY() + Vec3::UnitY()).normalized();
  const double swivel = swivel_towards(leg, {.position = line}, line / 2 + line.cross(across));
  const double miss = place_foot(body, side, goal, posture, {swivel, heel_lift});
  place_limb(body.skeleton, posture, leg.id, pose);
  return miss;
}

ReactiveStepper::ReactiveStepper(const Body& body, const Transform& spot, bool looks_ahead)
    : body_(&body), looks_ahead_(looks_ahead), floor_(spot.translation.z()) {
  for (const Side side : both_sides) feet_[side] = spot * translation(body.skeleton.rest[end_joint(leg_on(side))]);
}

Transform ReactiveStepper::place_for(Side side, const Vec3& centre, double ahead, const Posture& posture) const {
  const PerJoint<Vec3>& rest = body_->skeleton.rest;
  const Quat heading = heading_of(posture);
  Vec3 lead = looks_ahead_ ? Vec3(velocity_ * ahead) : Vec3::Zero();
  // Going sideways, a foot does not cross the other.
  const Vec3 inwards = heading * Vec3(0, -sign_of(side), 0);
  lead -= inwards * 0.6 * std::max(0.0, inwards.dot(lead));
  Vec3 place = centre + lead + heading * Vec3(-0.04, sign_of(side) * (rest[Joint::l_hip].y() + 0.02), 0);
  // Hips higher than the legs are long mean that the operator is on a raised step.
  const double climbed = posture.world_from_root.translation.z() - rest[Joint::l_hip].z() - floor_;
  place.z() = floor_ + body_->build.ankle_height + (climbed > 0.1 ? climbed + 0.02 : 0.0);
  return {heading * about_z(sign_of(side) * radians(6)), place};
}

std::optional<Side> ReactiveStepper::foot_to_move(const Vec3& centre, const Posture& posture, const Pose& pose) const {
  const SupportPolygon support = support_of_both_feet(*body_, pose);
  const Vec3 soon = centre + velocity_ * (looks_ahead_ ? 0.2 : 0.0);
  double outside = -any_depth;
  for (std::size_t edge = 0; edge < support.edge_count(); ++edge)
    outside = std::max(outside, support.edge(edge, soon.head<2>()).outside);
  PerSide<double> astray{};
  bool is_strained = false;
  for (const Side side : both_sides) {
    const Transform wanted = place_for(side, centre, 0.3, posture);
    const double turn = wanted.rotation.angularDistance(feet_[side].rotation);
    astray[side] = (wanted.translation - feet_[side].translation).norm() + 0.2 * turn - 0.3 * posture.toes[side] -
                   (side == last_moved_ ? 0.04 : 0.0);
    is_strained |= turn > radians(40) || posture.toes[side] < radians(-25);
  }
  // Someone who is low and hardly moving is sitting or squatting, and needs no step for balance.
  const double height = posture.world_from_root.translation.z() - floor_;
  const bool is_down = looks_ahead_ && height < 0.9 * body_->skeleton.rest[Joint::l_hip].z() && velocity_.norm() < 0.55;
  const bool is_trailing = looks_ahead_ && std::ranges::max(astray) > 0.3;
  if (std::ranges::max(astray) < 0.06 || (!is_strained && (is_down || (outside < 0.02 && !is_trailing))))
    return std::nullopt;
  return astray[Side::left] > astray[Side::right] ? Side::left : Side::right;
}

void ReactiveStepper::step(double seconds, Posture& posture, Pose& pose) {
  const PerSide<Transform> were{{pose[Joint::l_ankle], pose[Joint::r_ankle]}};
  const PerSide<double> toes_were = posture.toes;
  const Vec3& hips = posture.world_from_root.translation;
  if (last_hips_ && seconds > 0)
    velocity_ = mix(velocity_, (hips - *last_hips_) / seconds, 1 - std::exp(-seconds / 0.08));
  velocity_.z() = 0;
  last_hips_ = hips;
  for (const Side side : both_sides) {
    if (is_planted(side))
      misses_[side] = stand_leg(*body_, side, {feet_[side]}, heel_lift_after(toes_were[side], seconds), posture, pose);
    place_limb(body_->skeleton, posture, leg_on(side), pose);
    place_digits(body_->skeleton, posture, leg_on(side), pose);
  }
  const Vec3 centre = centre_of_mass(body_->masses, pose);
  const std::optional<Side> chosen =
      is_planted(Side::left) && is_planted(Side::right) ? foot_to_move(centre, posture, pose) : std::nullopt;
  for (const Side side : both_sides) {
    // A foot that its leg cannot keep in place lifts off, even if the other is in the air. The swing starts from the
    // last frame's ankle, heel lift included.
    if (is_planted(side) && (side == chosen || misses_[side] > tracked_miss)) {
      const double duration = 0.42 - 0.05 * std::min(velocity_.norm(), 2.5);
      swings_[side] = Footstep{side,
                               were[side],
                               place_for(side, centre, duration + stance_lead(), posture),
                               {time_, time_ + duration},
                               0.04,
                               {toes_were[side], 0.0}};
    }
    if (swings_[side]) carry_foot(side, centre, seconds, posture, pose);
  }
  time_ += seconds;
}

void ReactiveStepper::carry_foot(Side side, const Vec3& centre, double seconds, Posture& posture, Pose& pose) {
  Footstep& swing = *swings_[side];
  const double left = std::max(0.0, swing.time.high - time_ - seconds);
  const double heed = (1 - std::exp(-seconds / 0.04)) * smooth_step(0.0, 0.2, left / swing.time.width());
  swing.to = between(swing.to, place_for(side, centre, left + stance_lead(), posture), Vec3::Zero(), heed);
  feet_[side] = swing.to;
  misses_[side] = stand_leg(*body_, side, foot_at(*body_, swing, time_ + seconds),
                            left > 0 ? 0.0 : heel_lift_after(posture.toes[side], seconds), posture, pose);
  if (left > 0) return;
  // The foot lands only when the leg reaches the target, which meanwhile is drawn in under the body.
  if (misses_[side] > tracked_miss) {
    swing.to = between(swing.to, place_for(side, centre, 0.0, posture), Vec3::Zero(), 1 - std::exp(-seconds / 0.1));
    return;
  }
  last_moved_ = side;
  swings_[side].reset();
}

}  // namespace crewfit
