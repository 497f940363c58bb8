#include "behaviors/live/live_seat.h"

#include "kinematics/motion/body_path.h"
#include "kinematics/motion/foot_placing.h"

namespace crewfit {

LiveSeat::LiveSeat(const Body& body, const Posture& seated, double ground)
    : body_(&body), seated_(seated), seated_pose_(pose_of(body.skeleton, seated)) {
  const double standing = ground + body.skeleton.rest[Joint::l_hip].z();
  highest_sitting_ = standing - std::clamp((standing - seated.world_from_root.translation.z()) / 2, 0.04, 0.2);
}

Transform LiveSeat::shift() const {
  // A pelvis is seldom square to its chair, so only a chair that clearly faces another way is turned.
  const double turn = yaw_of(heading_of(seated_) * chair_.rotation.conjugate());
  const Transform turning = turning_about(
      chair_.translation, about_z(share() * turn * smooth_step(radians(20), radians(35), std::abs(turn))));
  return translation((seated_.world_from_root.translation - chair_.translation) * share()) * turning;
}

void LiveSeat::see(const Transform& shifted_pelvis, const Vec3& head, double seconds) {
  constexpr double furthest_chair = 0.6;
  constexpr double settling = 1.0;
  constexpr double blending = 0.5;
  const Transform pelvis = inverse(shift()) * shifted_pelvis;
  const Vec3& hips = pelvis.translation;
  if (last_hips_ && seconds > 0)
    velocity_ = mix(velocity_, (hips - *last_hips_) / seconds, 1 - std::exp(-seconds / 0.08));
  last_hips_ = hips;
  // Someone who squats must lean further than this to stay over their feet.
  const bool is_upright = (head - shifted_pelvis.translation).normalized().z() > std::cos(radians(40));
  const bool may_sit = hips.z() < highest_sitting_ && is_upright && velocity_.norm() < 0.2 &&
                       (hips - seated_.world_from_root.translation).head<2>().norm() < furthest_chair;
  still_for_ = may_sit ? still_for_ + seconds : 0.0;
  const Transform now{heading_of(Posture{pelvis}), hips};
  if (!sat_for_ && still_for_ > 0.15 && progress_ == 0) {
    sat_for_ = 0.0;
    chair_ = now;
  }
  if (sat_for_) {
    // People shuffle back as they settle.
    *sat_for_ += seconds;
    if (*sat_for_ < settling && may_sit) chair_ = between(chair_, now, Vec3::Zero(), 1 - std::exp(-seconds / 0.15));
    const Vec3 risen = hips - chair_.translation;
    if (risen.z() > 0.09 || risen.head<2>().norm() > 0.3) sat_for_.reset();
  }
  progress_ = std::clamp(progress_ + (sat_for_ ? seconds : -seconds) / blending, 0.0, 1.0);
}

void LiveSeat::hold_hips(const Vec3& sensed, Posture& posture, Pose& pose) const {
  Vec3& hips = posture.world_from_root.translation;
  hips = mix(hips, {sensed.x(), sensed.y(), seated_.world_from_root.translation.z()}, share());
  place_trunk(body_->skeleton, posture, pose);
  place_head(body_->skeleton, posture, pose);
}

void LiveSeat::place_legs(Posture& posture, Pose& pose) const {
  Posture sitting = posture;
  copy_channels(seated_, both_legs, sitting);
  for (const Side side : both_sides) {
    const LimbId leg = leg_on(side);
    const Transform hip_from_world = inverse({posture.world_from_root.rotation, hip_of(*body_, side, posture)});
    const Transform& ankle = seated_pose_[end_joint(leg)];
    const double swivel =
        swivel_towards(limb_of(body_->skeleton, leg), {.position = hip_from_world * ankle.translation},
                       hip_from_world * seated_pose_[hinge_joint(leg)].translation);
    place_foot(*body_, side, {ankle, seated_.toes[side]}, sitting, {swivel});
  }
  blend(Posture(posture), sitting, share(), both_legs, posture);
  for (const Side side : both_sides) place_limb(body_->skeleton, posture, leg_on(side), pose);
}

Posture with_knees_apart(const Body& body, const Figure& seated, const Obstacles& scene) {
  // From one captured man, on a low stool. No woman was captured sitting.
  const double splay = body.sex == Sex::male ? radians(10) : 0.0;
  Posture posture = seated.posture;
  for (const Side side : both_sides) {
    const LimbId leg = leg_on(side);
    Posture apart = posture;
    apart.limbs[leg].root = about_z(sign_of(side) * splay) * apart.limbs[leg].root;
    apart = constrained(apart, body.skeleton.ranges);
    const Pose pose = pose_of(body.skeleton, apart);
    const auto is_blocked = [&](const BodyCapsule& own) { return scene.deepest(own.placed(pose)).depth > own.soft; };
    if (seated.hold_of(leg) != nullptr || std::ranges::any_of(body.capsules.of(body.capsules.bones[leg]), is_blocked))
      continue;
    Transform foot = foot_in(body, side, posture);
    foot.translation.head<2>() = pose[end_joint(leg)].translation.head<2>();
    place_foot(body, side, {foot, posture.toes[side]}, apart);
    posture = apart;
  }
  return posture;
}

}  // namespace crewfit
