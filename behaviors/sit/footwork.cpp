#include "behaviors/sit/footwork.h"

#include "behaviors/plan/planting.h"
#include "kinematics/motion/timing.h"
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {
namespace {

/// Metres that the knee may sink below its interpolated height. Sliding back would pull the thigh into the pan's edge.
constexpr double knee_sag = 0.012;

Transform between(const Transform& from, const Transform& to, double share) {
  return {from.rotation.slerp(share, to.rotation), mix(from.translation, to.translation, share)};
}

double lowest_of_sole(const Body& body, const Transform& foot, double toes) {
  const PerJoint<Vec3>& rest = body.skeleton.rest;
  const Vec3 joint = rest[Joint::l_midtarsal] - rest[Joint::l_ankle];
  const double sole = -body.build.ankle_height;
  const Vec3 tip(body.shape.toe.x() - rest[Joint::l_midtarsal].x(), 0, sole - joint.z());
  return std::min({(foot * Vec3(-0.8 * body.build.heel_back, 0, sole)).z(), (foot * Vec3(joint.x(), 0, sole)).z(),
                   (foot * Vec3(joint + about_y(toes) * tip)).z()});
}

/// One leg's state at the two ends of a path.
struct Ends {
  Ends(const Body& body, Side side, const BodyPath& path)
      : toes{path.front().posture.toes[side], path.back().posture.toes[side]} {
    const Limb leg = limb_of(body.skeleton, leg_on(side));
    const Pose seated = pose_of(body.skeleton, path.back().posture);
    first = pose_of(body.skeleton, path.front().posture)[end_joint(leg.id)];
    last = seated[end_joint(leg.id)];
    last_knee = seated[hinge_joint(leg.id)].translation.z();
    swivel = {swivel_of(leg, path.front().posture.limbs[leg.id]), swivel_of(leg, path.back().posture.limbs[leg.id])};
  }

  Foothold at(const Transform& foot, double gone, double share) const {
    return {foot, std::lerp(toes.low, toes.high, gone), std::lerp(swivel.low, swivel.high, share)};
  }

  Transform first;
  Transform last;
  double last_knee;
  Range toes;
  Range swivel;
};

}  // namespace

bool step_foot(const Body& body, Side side, double ground, Range when, BodyPath& path) {
  const Ends ends(body, side, path);
  const double height = std::min(0.025, 0.01 + (ends.last.translation - ends.first.translation).norm() / 4);
  for (PathKey& key : std::span(path).subspan(1, path.size() - 2)) {
    const double share = std::clamp((key.share - when.low) / when.width(), 0.0, 1.0);
    const double gone = minimum_jerk((share - 0.1) / 0.8);
    Foothold hold = ends.at(between(ends.first, ends.last, gone), gone, key.share);
    if (const double clear = height * std::sin(pi * share); clear > 1e-9)
      hold.foot.translation.z() += clear + std::max(0.0, ground - lowest_of_sole(body, hold.foot, hold.toes));
    Pose pose = pose_of(body.skeleton, key.posture);
    hold.lowest_knee = pose[hinge_joint(leg_on(side))].translation.z() - knee_sag;
    if (plant_foot(body, side, hold, key.posture, pose) > planted_miss) return false;
  }
  return true;
}

bool swing_foot(const Body& body, Side side, double ground, BodyPath& path) {
  const Ends ends(body, side, path);
  const LimbId leg = leg_on(side);
  for (PathKey& key : std::span(path).subspan(1, path.size() - 2)) {
    const double from_ends = std::min(key.share, 1 - key.share);
    const double clear = 0.011 * std::min(1.0, 30 * from_ends);
    Pose pose = pose_of(body.skeleton, key.posture);
    const auto knee = [&] { return pose[hinge_joint(leg)].translation.z(); };
    const auto above_ground = [&] {
      return lowest_of_sole(body, pose[end_joint(leg)], key.posture.toes[side]) - ground;
    };
    const double lowest_knee =
        std::lerp(knee() - knee_sag, std::max(knee(), ends.last_knee), smooth_step(0.0, 0.45, key.share));
    Foothold hold = ends.at(
        between(key.share < 0.5 ? ends.first : ends.last, pose[end_joint(leg)], smooth_step(0.02, 0.15, from_ends)),
        key.share, key.share);
    double lack = ground + clear - lowest_of_sole(body, hold.foot, hold.toes);
    double miss = 0.0;
    for (int pass = 0; pass == 0 || (pass < 4 && lack > 0); ++pass) {
      hold.foot.translation.z() += std::max(lack, 0.0);
      miss = plant_foot(body, side, hold, key.posture, pose);
      lack = std::max(clear - above_ground(), lowest_knee - knee());
    }
    if (miss > planted_miss && above_ground() <= 0.7 * clear) return false;
  }
  return true;
}

}  // namespace crewfit
