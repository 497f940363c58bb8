#include "behaviors/sit/footwork.h"

#include "kinematics/motion/footstep.h"

namespace crewfit {
namespace {

/// Metres that the knee may sink below its interpolated height. Sliding back would pull the thigh into the pan's edge.
constexpr double allowed_sag = 0.012;

double knee_height(const Body& body, Side side, const Posture& posture) {
  const Vec3 thigh = posture.limbs[leg_on(side)].root * body.skeleton.offsets[hinge_joint(leg_on(side))];
  return (hip_of(body, side, posture) + posture.world_from_root.rotation * thigh).z();
}

LegOptions leg_options_at(const Body& body, Side side, const BodyPath& path, double share) {
  const Limb leg = limb_of(body.skeleton, leg_on(side));
  return {std::lerp(swivel_of(leg, path.front().posture.limbs[leg.id]),
                    swivel_of(leg, path.back().posture.limbs[leg.id]), share),
          planned_heel_lift};
}

}  // namespace

bool step_foot(const Body& body, Side side, Range when, BodyPath& path) {
  const Footstep step = step_between(body, side, path.front().posture, path.back().posture, when, 0.025);
  for (PathKey& key : std::span(path).subspan(1, path.size() - 2)) {
    LegOptions options = leg_options_at(body, side, path, key.share);
    options.lowest_knee = knee_height(body, side, key.posture) - allowed_sag;
    if (place_foot(body, side, foot_at(body, step, key.share), key.posture, options) > planted_miss) return false;
  }
  return true;
}

bool skim_foot(const Body& body, Side side, Range hold, BodyPath& path, const Vec3& lead) {
  const Footstep ends = step_between(body, side, path.front().posture, path.back().posture, {0, 1}, 0.0);
  const double ground = foot_at(body, ends, 0.0).ground;
  const double last_knee = knee_height(body, side, path.back().posture);
  bool follows = true;
  for (PathKey& key : std::span(path).subspan(1, path.size() - 2)) {
    const double from_ends = std::min(key.share, 1 - key.share);
    const double clear = 0.011 * std::min(1.0, 4.5 * from_ends / hold.high);
    const double knee = knee_height(body, side, key.posture);
    const double lowest_knee =
        std::lerp(knee - allowed_sag, std::max(knee, last_knee), smooth_step(0.0, 0.45, key.share));
    const Transform riding = between(key.share < 0.5 ? ends.from : ends.to, foot_in(body, side, key.posture),
                                     Vec3::Zero(), smooth_step(hold.low, hold.high, from_ends));
    FootGoal goal{translation(lead * std::sin(pi * key.share)) * riding,
                  std::lerp(ends.toes.low, ends.toes.high, key.share), 1.0, ground + clear};
    // The whole foot rises to hold the knee up, since it is off the ground anyway.
    double miss = 0.0;
    for (int pass = 0; pass < 4; ++pass) {
      miss = place_foot(body, side, goal, key.posture, leg_options_at(body, side, path, key.share));
      const double sag = lowest_knee - knee_height(body, side, key.posture);
      if (sag <= 0) break;
      goal.ground = std::max(goal.ground, sole_height(body, side, goal.foot, goal.toes)) + sag;
    }
    const double height = sole_height(body, side, foot_in(body, side, key.posture), key.posture.toes[side]) - ground;
    follows &= miss <= planted_miss || height > 0.7 * clear;
  }
  return follows;
}

}  // namespace crewfit
