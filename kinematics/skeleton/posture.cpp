#include "kinematics/skeleton/posture.h"

namespace crewfit {

DigitAngles blend(const DigitAngles& from, const DigitAngles& to, double share) {
  DigitAngles angles{};
  for (std::size_t i = 0; i < angles.size(); ++i) angles[i] = std::lerp(from[i], to[i], share);
  return angles;
}

HandShape blend(const HandShape& from, const HandShape& to, double share) {
  HandShape shape{};
  for (std::size_t digit = 0; digit < shape.size(); ++digit) shape[digit] = blend(from[digit], to[digit], share);
  return shape;
}

void set_limb(Posture& posture, LimbId limb, const LimbAngles& angles) {
  posture.limbs[limb] = angles;
  if (is_arm(limb)) posture.girdles[side_of(limb)].following = angles.root * bone_axis();
}

double yaw_of(const Quat& rotation) {
  const Vec3 left = rotation * Vec3::UnitY();
  return std::atan2(-left.x(), left.y());
}

Quat heading_of(const Posture& posture) { return about_z(yaw_of(posture.world_from_root.rotation)); }

Vec3 clamp_to_cone(const Vec3& direction, double limit) {
  if (direction.x() >= std::cos(limit)) return direction;
  const Vec2 aside = direction.tail<2>().isZero() ? Vec2::UnitX() : Vec2(direction.tail<2>().normalized());
  return {std::cos(limit), std::sin(limit) * aside.x(), std::sin(limit) * aside.y()};
}

Posture constrained(Posture posture, const JointRanges& ranges) {
  const auto limit = [](double& angle, const Range& range) { angle = range.clamp(angle); };
  for (const Section section : all_sections)
    for (std::size_t axis = 0; axis < 3; ++axis)
      limit(posture.spine[section][static_cast<Eigen::Index>(axis)], ranges.spine[section].angles[axis]);
  for (const LimbId limb : all_limbs) limit(posture.limbs[limb].hinge, ranges.limbs[limb].hinge);
  for (const Side side : both_sides) {
    limit(posture.girdles[side].protraction, ranges.girdles[side].protraction);
    limit(posture.girdles[side].elevation, ranges.girdles[side].elevation);
    limit(posture.toes[side], ranges.toes);
    for (std::size_t digit = 0; digit < 5; ++digit)
      for (std::size_t i = 0; i < 4; ++i)
        limit(posture.hands[side][digit][i], (digit == 0 ? ranges.thumb : ranges.finger)[i]);
  }
  for (const LimbId limb : all_limbs) {
    LimbAngles& angles = posture.limbs[limb];
    angles.end = ranges.limbs[limb].end.clamp(angles.end);
    if (ranges.limbs[limb].root.violation(angles.root) > 1e-9)
      set_limb(posture, limb, {ranges.limbs[limb].root.clamp(angles.root), angles.hinge, angles.end});
  }
  for (Vec3& gaze : posture.gaze) gaze = clamp_to_cone(gaze, ranges.eye);
  return posture;
}

}  // namespace crewfit
