#include "behaviors/handle/reach_heuristic.h"

namespace crewfit {

ReachHeuristic::ReachHeuristic(const Body& body, const Posture& rest) : body_(&body), heading_(heading_of(rest)) {
  Pose pose;
  place_trunk(body.skeleton, rest, pose);
  for (const LimbId limb : all_limbs) {
    place_limb(body.skeleton, rest, limb, pose);
    roots_[limb] = pose[root_joint(limb)].translation;
  }
}

double ReachHeuristic::of(LimbId limb, const Aim& aim) const {
  Limb bones = limb_of(body_->skeleton, limb);
  const LimbRange& range = *std::exchange(bones.range, nullptr);
  const double length = 0.92 * (bones.upper + bones.lower) + (aim.hand ? 0.0 : body_->effectors[aim.grip].norm());
  Vec3 to = heading_.conjugate() * (aim.point - roots_[limb]);

  // The trunk takes up the rest: leaning is easier than crouching, and both than reaching behind.
  const double excess = std::max(0.0, to.norm() - length);
  const double level = to.head<2>().norm();
  double cost = 3 * excess + 14 * std::max(0.0, level - length - 0.12) + 6 * std::max(0.0, 0.08 - to.x()) +
                5 * std::max(0.0, 0.55 * length - to.norm()) +
                2 * std::max(0.0, -sign_of(side_of(limb)) * to.y() - 0.2);
  // The belly is in the way.
  if (is_arm(limb) && sign_of(side_of(limb)) * to.y() < 0.04) cost += 9 * std::max(0.0, 0.2 - to.x());
  if (!aim.hand) return cost;
  const Quat lean = about_y(to.z() < 0.1 ? std::min(2 * excess, 0.9) : 0.0).conjugate();
  to = lean * to * (1 - excess / to.norm());
  const LimbAngles angles =
      solve_limb(bones, {.position = to, .orientation = lean * heading_.conjugate() * aim.hand->rotation}).angles;
  const double bend = std::acos(std::clamp((angles.end * bone_axis()).dot(bone_axis()), -1.0, 1.0));
  cost += 0.7 * bend * bend + 0.08 * std::pow(twist_of(angles.end), 2) +
          0.5 * std::max(0.0, sign_of(side_of(limb)) * (angles.root * bone_axis()).y());
  return cost + 3.5 * (std::max(0.0, range.end.violation(angles.end) + 0.1) +
                       std::max(0.0, range.root.violation(angles.root)));
}

double awkwardness(const Body& body, const Posture& rest, const Posture& posture, const Aims& aims) {
  const auto lean_of = [&](const Posture& one) {
    Pose pose;
    place_trunk(body.skeleton, one, pose);
    return Vec3(heading_of(rest).conjugate() *
                (pose[Joint::vc7].translation - one.world_from_root.translation).normalized());
  };
  const Vec3 lean = lean_of(posture) - lean_of(rest);
  const double hips = rest.world_from_root.translation.z();
  double low = 0.0;
  for (const std::optional<Aim>& aim : aims)
    if (aim) low = std::max(low, hips - 0.1 - aim->point.z());
  const double crouch = hips - posture.world_from_root.translation.z();
  return 16 * std::max(0.0, -lean.x() - 0.04) + 6 * std::max(0.0, std::abs(lean.y()) - 0.17) +
         10 * std::max(0.0, crouch - low - 0.04);
}

double ReachHeuristic::of(const Aims& aims) const {
  double cost = 0.0;
  for (const LimbId limb : all_limbs)
    if (aims[limb]) cost += of(limb, *aims[limb]);
  return cost;
}

}  // namespace crewfit
