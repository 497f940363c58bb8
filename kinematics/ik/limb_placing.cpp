#include "kinematics/ik/limb_placing.h"

#include <utility>
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {

double set_limb_by_swivel(const Body& body, LimbId limb, const Vec3& position, double swivel, Posture& posture) {
  Limb unlimited = limb_of(body.skeleton, limb);
  const LimbRange& range = *std::exchange(unlimited.range, nullptr);
  LimbAngles angles = solve_limb(unlimited, {.position = position, .swivel = swivel}).angles;
  const double past = range.root.violation(angles.root);
  const double hinge = range.hinge.clamp(angles.hinge);
  const double excess = std::max(past, std::abs(hinge - angles.hinge));
  set_limb(posture, limb, {past > 0 ? range.root.clamp(angles.root) : angles.root, hinge, posture.limbs[limb].end});
  return excess;
}

double hold_end(const Body& body, LimbId limb, const Transform& world_from_end, double swivel, Posture& posture,
                Pose& pose) {
  const Skeleton& skeleton = body.skeleton;
  const Side side = side_of(limb);
  const Transform base_from_world = inverse(pose[base_joint(limb)]);
  const Vec3 position = base_from_world * world_from_end.translation;
  // Iterate the girdle's coupling to the arm. The last pass keeps the girdle that the arm was solved from.
  for (int pass = is_arm(limb) ? 0 : 2; pass < 3; ++pass) {
    const Girdle girdle = posture.girdles[side];
    const Vec3 root = is_arm(limb) ? shoulder_in_chest(skeleton, girdle, side) : skeleton.offsets[root_joint(limb)];
    set_limb_by_swivel(body, limb, position - root, swivel, posture);
    if (pass == 2) posture.girdles[side] = girdle;
  }
  LimbAngles& angles = posture.limbs[limb];
  const Quat lower = angles.root * hinge_rotation(limb, angles.hinge);
  angles.end = skeleton.ranges.limbs[limb].end.clamp(
      (lower.conjugate() * base_from_world.rotation * world_from_end.rotation).normalized());
  place_limb(skeleton, posture, limb, pose);
  const Vec3 effector = body.effector(is_arm(limb) ? Grip::hand : Grip::foot, side);
  return (pose[end_joint(limb)] * effector - world_from_end * effector).norm();
}

Transform rolled_foot(const Body& body, Side side, const Transform& flat, double pitch) {
  const Joint ankle = end_joint(leg_on(side));
  const Vec3 pivot = pitch > 0 ? Vec3(body.skeleton.rest[ankle + 2] - body.skeleton.rest[ankle])
                               : Vec3(-0.8 * body.build.heel_back, 0, -body.build.ankle_height);
  return flat * translation(pivot) * Transform{about_y(pitch)} * translation(-pivot);
}

}  // namespace crewfit
