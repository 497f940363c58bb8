#include "behaviors/sit/resting_arms.h"

#include "kinematics/solver/limb_clearance.h"

namespace crewfit {
namespace {

/// The top of the left thigh at this share of its length, from the hip.
Vec3 top_of_thigh(const Body& body, double share) {
  const Vec3& hip = body.skeleton.rest[Joint::l_hip];
  const double z = std::lerp(hip.z(), body.skeleton.rest[Joint::l_knee].z(), share);
  const auto& rings = body.shape.thigh;
  std::size_t next = 1;
  while (next + 1 < rings.size() && rings[next].centre.z() > z) ++next;
  const Vec3 before = rings[next - 1].at(pi / 2);
  const Vec3 after = rings[next].at(pi / 2);
  return mix(before, after, (z - before.z()) / (after.z() - before.z())) - hip;
}

Goal hand_on_thigh(const Body& body, const Pose& pose, Side side, double share) {
  const Vec3 top = top_of_thigh(body, share);
  const Vec3 slope = (top_of_thigh(body, share + 0.25) - top).normalized();
  // Palm down, fingers towards the inside of the knee.
  const Vec3 fingers = about_x(radians(-8)) * slope;
  const Quat hand = frame_with_axes(-Vec3::UnitY(), -fingers);
  const Vec3 wrist = top + Vec3(0.004 + body.shape.palm[0].to_side.y(), 0.012, 0) - fingers * 0.04;
  const Transform on_thigh = side == Side::left ? Transform{hand, wrist} : Transform{mirrored(hand), mirrored(wrist)};
  const Transform placed = pose[root_joint(leg_on(side))] * on_thigh;
  return {.part = end_of(arm_on(side)), .place = Locus{placed.translation}, .orientation = placed.rotation};
}

}  // namespace

void rest_arm(const Body& body, const Surroundings& surroundings, Side side, Posture& posture) {
  const LimbId arm = arm_on(side);
  posture.hands[side] = relaxed_hand();
  for (auto& digit : posture.hands[side])
    for (double& angle : digit) angle *= 0.4;
  posture.girdles[side] = {};
  Pose pose = pose_of(body.skeleton, posture);

  Posture best = posture;
  double least = any_depth;
  for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2}) {
    const Goal goal = hand_on_thigh(body, pose, side, share);
    const LimbTask task{.limb = arm, .end = &goal};
    Posture trial = posture;
    LimbFit fit = fit_limb(body, task, {}, trial, pose);
    // An arm at rest is neither stretched nor folded tight.
    const double strain =
        std::abs(trial.limbs[arm].hinge - Range{radians(40), radians(85)}.clamp(trial.limbs[arm].hinge));
    const double awkward = 0.02 * strain + 0.02 * fit.turn.norm() + fit.miss.norm();
    if (awkward >= least) continue;
    place_digits(body.skeleton, trial, arm, pose);
    const LimbClearance clearance(body, &surroundings, LimbsAvoid::everything, task, pose);
    const double comfortable = fit.swivel;
    const auto consider = [&](const Obstruction& found) {
      // People press an arm against something sooner than hold the elbow at a strange angle.
      const double cost = awkward + (found.is_clear() ? 0.0 : found.total) +
                          0.15 * std::max(0.0, std::abs(fit.swivel - comfortable) - 0.65);
      if (cost >= least) return;
      least = cost;
      best = trial;
    };
    consider(clearance.obstruction(pose));
    consider(clearance.search(fit, trial, pose));
    if (least < 1e-4) break;
  }
  posture = best;
}

}  // namespace crewfit
