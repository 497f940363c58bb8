#include "behaviors/sit/resting_arms.h"

#include "behaviors/plan/path_clearance.h"
#include "kinematics/solver/limb_clearance.h"
#include "kinematics/solver/limb_placing.h"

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

/// Palm down, with the fingers turned in by `inward`.
Goal hand_on_surface(const Body& body, const Quat& heading, Side side, const Vec3& point, double inward, double lift) {
  const Vec3 fingers = about_z(-inward) * Vec3::UnitX();
  const Quat left = frame_with_axes(-Vec3::UnitY(), -fingers);
  const Quat hand = heading * (side == Side::left ? left : mirrored(left));
  const Vec3 wrist = point + hand * Vec3(0, 0, 0.05) + Vec3(0, 0, body.shape.palm[0].to_side.y() + lift);
  return {.part = end_of(arm_on(side)), .place = Locus{wrist}, .orientation = hand};
}

bool lay_on_surface(const Body& body, const Surroundings& surroundings, Side side, const Vec3& rest, Posture& posture) {
  const LimbId arm = arm_on(side);
  const Quat heading = heading_of(posture);
  Pose pose = pose_of(body.skeleton, posture);
  for (const double along : {0.0, -0.05, 0.05, -0.1}) {
    const Vec3 point = rest + heading * Vec3(along, 0, 0);
    const std::optional<SurfaceHit> top =
        surroundings.hard().cast({point + Vec3(0, 0, 0.08), point - Vec3(0, 0, 0.08)});
    if (!top) continue;
    for (const auto& [inward, lift] : {std::pair{8.0, 0.008}, {8.0, 0.016}, {25.0, 0.016}, {8.0, 0.026}}) {
      const Goal goal = hand_on_surface(body, heading, side, top->point, radians(inward), lift);
      const LimbTask task{.limb = arm, .end = &goal};
      Posture trial = posture;
      LimbFit fit = fit_limb(body, task, {}, trial, pose);
      if (fit.miss.norm() > goal_tolerance || fit.turn.norm() > 0.3 || trial.limbs[arm].hinge < radians(20)) continue;
      place_digits(body.skeleton, trial, arm, pose);
      const double comfortable = fit.swivel;
      const LimbClearance clearance(body, &surroundings, LimbsAvoid::everything, task, pose);
      if (!clearance.search(fit, trial, pose).is_clear() || std::abs(fit.swivel - comfortable) > 0.7) continue;
      posture = trial;
      return true;
    }
  }
  return false;
}

}  // namespace

double pressing(const Body& body, Side side, const Pose& pose) {
  constexpr double resting = 0.004;
  const BodyCapsules& capsules = body.capsules;
  std::vector<Capsule> arm;
  for (const BodyCapsule& own : capsules.of({capsules.bones[arm_on(side)].first + 3, capsules.ends[arm_on(side)].end}))
    arm.push_back(own.placed(pose));
  const Capsule round = capsule_round(arm);
  double deepest = 0.0;
  for (const CapsuleGroup under : {capsules.trunk, capsules.bones[leg_on(side)],
                                   capsules.ends[arm_on(side == Side::left ? Side::right : Side::left)]})
    for (const BodyCapsule& flesh : capsules.of(under)) {
      const Capsule placed = flesh.placed(pose);
      if (penetration(round, placed, own_body_part).depth < -resting) continue;
      for (const Capsule& own : arm)
        deepest =
            std::max(deepest, penetration(own, placed, own_body_part).depth - (flesh.soft > 0 ? resting : -resting));
    }
  return deepest;
}

std::optional<Hindrance> arm_meets(const Body& body, const Surroundings& surroundings, Side side,
                                   const Posture& posture) {
  constexpr double plainly = 0.008;
  const Pose pose = pose_of(body.skeleton, posture);
  const BodyCapsules& capsules = body.capsules;
  for (std::size_t i = capsules.bones[arm_on(side)].first + 2; i < capsules.ends[arm_on(side)].end; ++i)
    if (const Penetration found = surroundings.against_hard(i, capsules.all[i].placed(pose)); found.depth > plainly)
      return Hindrance{Trouble::blocked, found.part, capsules.all[i].bone};
  return std::nullopt;
}

bool ease_off(const Body& body, const Surroundings& surroundings, Side side, Posture& posture) {
  const LimbId arm = arm_on(side);
  Pose pose = pose_of(body.skeleton, posture);
  double least = pressing(body, side, pose);
  if (least == 0) return true;
  const LimbTask task{.limb = arm};
  const LimbClearance clearance(body, &surroundings, LimbsAvoid::everything, task, pose);
  const double obstructed = clearance.obstruction(pose).total;
  const Transform hand = pose[end_joint(arm)];
  const double swivel = swivel_of(body.limb(arm), posture.limbs[arm]);
  const Quat heading = heading_of(posture);
  const Posture start = posture;
  for (const double off : {0.0, 0.008, 0.018, 0.035})
    for (const double turn : {0.0, 0.15, 0.3, 0.5}) {
      Posture trial = start;
      const Transform moved = translation(heading * Vec3(0, sign_of(side) * off, off)) * hand;
      hold_end(body, arm, moved, swivel + sign_of(side) * turn, trial, pose);
      place_digits(body.skeleton, trial, arm, pose);
      const double depth = pressing(body, side, pose);
      if (depth >= least - 1e-4 && depth > 0) continue;
      if (clearance.obstruction(pose).total > obstructed + 1e-4) continue;
      least = depth;
      posture = trial;
      if (least == 0) return true;
    }
  return false;
}

bool rest_arm(const Body& body, const Surroundings& surroundings, Side side, Posture& posture,
              const std::optional<Vec3>& rest) {
  const LimbId arm = arm_on(side);
  posture.hands[side] = relaxed_hand();
  for (auto& digit : posture.hands[side])
    for (double& angle : digit) angle *= 0.4;
  posture.girdles[side] = {};
  if (rest && lay_on_surface(body, surroundings, side, *rest, posture)) {
    ease_off(body, surroundings, side, posture);
    return true;
  }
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
  ease_off(body, surroundings, side, posture);
  return false;
}

}  // namespace crewfit
