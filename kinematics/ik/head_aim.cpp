#include "kinematics/ik/head_aim.h"

#include "core/optimise/bisection.h"

namespace crewfit {
namespace {

Quat head_rotation(const Skeleton& skeleton, const Vec3& neck) {
  Quat rotation = Quat::Identity();
  for (std::size_t i = 0; i < vertebra_count[Section::neck]; ++i)
    rotation *= from_rotation_vector(neck.cwiseProduct(skeleton.ranges.spine[Section::neck].shares[i]));
  return rotation;
}

}  // namespace

HeadAim head_aim_of(const Skeleton& skeleton, const Vec3& neck) {
  const Vec3 angles = fixed_angles_of(head_rotation(skeleton, neck));
  return {angles.z(), angles.y(), angles.x()};
}

HeadAim aim_along(const Vec3& direction) {
  return {std::atan2(direction.y(), direction.x()), std::atan2(-direction.z(), direction.head<2>().norm())};
}

Vec3 neck_for(const Skeleton& skeleton, const HeadAim& aim) {
  constexpr double nudge = 1e-5;
  const Quat back = aim.rotation().conjugate();
  const auto error_at = [&](const Vec3& neck) { return rotation_vector(back * head_rotation(skeleton, neck)); };
  Vec3 neck = rotation_vector(aim.rotation());
  for (int pass = 0; pass < 8; ++pass) {
    const Vec3 error = error_at(neck);
    if (error.norm() < 1e-7) break;
    Mat3 jacobian;
    for (Eigen::Index axis = 0; axis < 3; ++axis)
      jacobian.col(axis) = (error_at(neck + Vec3::Unit(axis) * nudge) - error) / nudge;
    neck -= jacobian.inverse() * error;
  }
  return neck;
}

HeadAim clamp_to_neck_range(const Skeleton& skeleton, HeadAim aim) {
  const std::array<Range, 3>& ranges = skeleton.ranges.spine[Section::neck].angles;
  aim.yaw = ranges[2].clamp(aim.yaw);
  aim.pitch = ranges[1].clamp(aim.pitch);
  const auto scaled = [&](double share) { return HeadAim{aim.yaw * share, aim.pitch * share, aim.roll * share}; };
  const auto is_legal = [&](double share) {
    const Vec3 neck = neck_for(skeleton, scaled(share));
    return ranges[0].contains(neck.x(), 1e-7) && ranges[1].contains(neck.y(), 1e-7) &&
           ranges[2].contains(neck.z(), 1e-7);
  };
  if (is_legal(1.0)) return aim;
  return scaled(bisect({0.0, 1.0}, 10, is_legal).low);
}

void aim_eyes(const Body& body, const Goal& gaze, const Pose& pose, Posture& posture) {
  if (!gaze.place) return;
  const Vec3 target = gaze.place->nearest_to(point_between_eyes(pose));
  for (const Side side : both_sides) {
    const Vec3 line = target - pose[on_side(Joint::l_eyeball_joint, side)].translation;
    if (line.isZero()) continue;
    posture.gaze[side] =
        clamp_to_cone(pose[Joint::skullbase].rotation.conjugate() * line.normalized(), body.skeleton.ranges.eye);
  }
}

}  // namespace crewfit
