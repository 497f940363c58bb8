#include "behaviors/live/reactive_stepper.h"

#include "kinematics/capture/footprints.h"
#include "kinematics/ik/limb_placing.h"
#include "kinematics/ik/support.h"

namespace crewfit {

double stand_leg(const Body& body, Side side, const Transform& foot, bool may_roll, Posture& posture, Pose& pose) {
  const LimbId leg = leg_on(side);
  const Transform from_world = inverse(pose[base_joint(leg)]);
  const Limb bones = limb_of(body.skeleton, leg);
  // A straight leg's swivel is undefined, so use that of a slightly bent one.
  Vec3 line = from_world * foot.translation - body.skeleton.offsets[root_joint(leg)];
  line = line.normalized() * std::min(line.norm(), 0.98 * (bones.upper + bones.lower));
  const Vec3 across = (from_world.rotation * (foot.rotation * Vec3::UnitY()) + Vec3::UnitY()).normalized();
  const double swivel = swivel_towards(bones, {.position = line}, line / 2 + line.cross(across));
  const auto miss_at = [&](double pitch) {
    return hold_end(body, leg, rolled_foot(body, side, foot, pitch), swivel, posture, pose);
  };
  // The heel rises just enough to leave the knee unlocked, and the ankle within its range.
  const Vec3 hip = pose[base_joint(leg)] * body.skeleton.offsets[root_joint(leg)];
  const auto is_enough = [&](double pitch) {
    return (rolled_foot(body, side, foot, pitch).translation - hip).norm() < 0.9997 * (bones.upper + bones.lower);
  };
  Range pitch{0.0, may_roll && !is_enough(0.0) ? radians(45) : 0.0};
  while (pitch.width() > 0.001) (is_enough(pitch.middle()) ? pitch.high : pitch.low) = pitch.middle();
  double miss = miss_at(pitch.high);
  for (int pass = 0; pass < 6 && may_roll && miss > 3e-4 && posture.limbs[leg].hinge > radians(30); ++pass) {
    const double unbent =
        rotation_vector((foot.rotation * about_y(pitch.high)).conjugate() * pose[end_joint(leg)].rotation).y();
    pitch.high = Range{radians(-35), radians(60)}.clamp(pitch.high + 1.2 * unbent);
    miss = miss_at(pitch.high);
  }
  posture.toes[side] =
      body.skeleton.ranges.toes.clamp(-std::max(0.0, pitch_of(pose[end_joint(leg)].rotation))) * (may_roll ? 1.0 : 0.0);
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
  const Vec3& hips = posture.world_from_root.translation;
  if (last_hips_ && seconds > 0)
    velocity_ = mix(velocity_, (hips - *last_hips_) / seconds, 1 - std::exp(-seconds / 0.08));
  velocity_.z() = 0;
  last_hips_ = hips;
  for (const Side side : both_sides) {
    if (is_planted(side)) misses_[side] = stand_leg(*body_, side, feet_[side], true, posture, pose);
    place_limb(body_->skeleton, posture, leg_on(side), pose);
    place_digits(body_->skeleton, posture, leg_on(side), pose);
  }
  const Vec3 centre = centre_of_mass(body_->masses, pose);
  const std::optional<Side> chosen =
      is_planted(Side::left) && is_planted(Side::right) ? foot_to_move(centre, posture, pose) : std::nullopt;
  for (const Side side : both_sides) {
    // A foot that its leg cannot keep in place lifts off, even if the other is in the air. The swing starts from the
    // last frame's ankle, heel lift included.
    if (is_planted(side) && (side == chosen || misses_[side] > 0.002)) {
      const double duration = 0.42 - 0.05 * std::min(velocity_.norm(), 2.5);
      swings_[side] = {were[side], place_for(side, centre, duration + stance_lead(), posture), 0.0, duration};
    }
    if (swings_[side]) carry_foot(side, centre, seconds, posture, pose);
  }
}

void ReactiveStepper::carry_foot(Side side, const Vec3& centre, double seconds, Posture& posture, Pose& pose) {
  auto& [from, to, share, duration] = *swings_[side];
  share = std::min(share + seconds / duration, 1.0);
  const double heed = (1 - std::exp(-seconds / 0.04)) * smooth_step(1.0, 0.8, share);
  to = between(to, place_for(side, centre, (1 - share) * duration + stance_lead(), posture), Vec3::Zero(), heed);
  const double lift = std::min(0.06, 0.02 + 0.08 * (to.translation - from.translation).norm()) * std::sin(pi * share);
  feet_[side] = translation({0, 0, lift}) * between(from, to, Vec3::Zero(), smooth_step(0.04, 0.96, share));
  misses_[side] = stand_leg(*body_, side, feet_[side], false, posture, pose);
  // An ankle at the end of its range would tip the toes through the floor.
  const Joint ball = side == Side::left ? Joint::l_metatarsal : Joint::r_metatarsal;
  if (const double sunk = floor_ + body_->skeleton.rest[ball].z() - pose[ball].translation.z(); sunk > 0 && share < 1)
    stand_leg(*body_, side, translation({0, 0, sunk}) * feet_[side], false, posture, pose);
  if (share < 1) return;
  // The foot lands only when the leg reaches the target, which meanwhile is drawn in under the body.
  if (misses_[side] > 0.002) {
    to = between(to, place_for(side, centre, 0.0, posture), Vec3::Zero(), 1 - std::exp(-seconds / 0.1));
    misses_[side] = stand_leg(*body_, side, feet_[side], true, posture, pose);
  }
  if (misses_[side] > 0.002) return;
  last_moved_ = side;
  swings_[side].reset();
}

}  // namespace crewfit
