#include "kinematics/capture/end_effectors.h"

#include "kinematics/capture/depenetration.h"
#include "kinematics/capture/pose_transfer.h"
#include "kinematics/motion/smoothing.h"

namespace crewfit {
namespace {

struct HandGoal {
  Transform wrist;
  double importance = 0.0;  ///< From 0, for a hanging hand whose position need not be kept, to 1.
};
using HandGoals = PerSide<std::vector<HandGoal>>;

HandGoals hand_goals(const Body& performer, const Body& body, const Take& take) {
  HandGoals goals;
  for (const Side side : both_sides) {
    const LimbId arm = arm_on(side);
    std::vector<double> importances;
    importances.reserve(take.postures.size());
    goals[side].reserve(take.postures.size());
    for (const Posture& posture : take.postures) {
      Pose pose;
      place_trunk(performer.skeleton, posture, pose);
      place_limb(performer.skeleton, posture, arm, pose);
      goals[side].push_back(
          {pose[end_joint(arm)] * translation(performer.effector(Grip::hand, side) - body.effector(Grip::hand, side))});
      const Vec3 line = pose[end_joint(arm)].translation - pose[root_joint(arm)].translation;
      const Vec3 trunk = (pose[Joint::vt1].translation - pose[Joint::humanoid_root].translation).normalized();
      const Limb limb = limb_of(performer.skeleton, arm);
      importances.push_back(smooth_step(0.8, 0.65, -line.z() / (limb.upper + limb.lower) * trunk.z()));
    }
    smooth_envelope(importances, take.frames_in(0.4));
    for (std::size_t i = 0; i < importances.size(); ++i) goals[side][i].importance = std::min(importances[i], 1.0);
  }
  return goals;
}

/// Adjusts the pelvis's height for the difference in leg length. With bent knees the hips are on a seat or near the
/// floor, and keep their height.
void resize(const Body& performer, const Body& body, Take& take) {
  std::vector<double> rises;
  rises.reserve(take.postures.size());
  const double taller = body.skeleton.rest[Joint::l_hip].z() - performer.skeleton.rest[Joint::l_hip].z();
  for (const Posture& posture : take.postures)
    rises.push_back(taller * smooth_step(radians(80), radians(25),
                                         std::min(posture.limbs[LimbId::left_foot].hinge,
                                                  posture.limbs[LimbId::right_foot].hinge)));
  smooth(rises, take.frames_in(0.15));
  for (std::size_t i = 0; i < rises.size(); ++i) {
    take.postures[i] = constrained(take.postures[i], body.skeleton.ranges);
    take.postures[i].world_from_root.translation.z() += rises[i];
  }
}

/// The vector to the wrist's goal from the furthest that the arm reaches with a slightly bent elbow.
Vec3 shortfall_of(const Body& body, LimbId arm, const Pose& pose, const Vec3& wrist) {
  const Limb limb = limb_of(body.skeleton, arm);
  const Vec3 line = wrist - pose[root_joint(arm)].translation;
  return line.normalized() * std::max(0.0, line.norm() - 0.985 * (limb.upper + limb.lower));
}

void lean_to(const Body& body, const HandGoals& goals, bool may_dip, Take& take) {
  std::vector<Vec3> leans(take.postures.size(), Vec3::Zero());
  std::vector<double> dips(leans.size());
  Pose pose;
  for (std::size_t i = 0; i < leans.size(); ++i) {
    place_trunk(body.skeleton, take.postures[i], pose);
    for (const Side side : both_sides) {
      place_limb(body.skeleton, take.postures[i], arm_on(side), pose);
      const Vec3 need =
          shortfall_of(body, arm_on(side), pose, goals[side][i].wrist.translation) * goals[side][i].importance;
      const Vec3 lever = pose[root_joint(arm_on(side))].translation - pose[Joint::humanoid_root].translation;
      leans[i] += 0.8 * lever.cross(need) / lever.squaredNorm();
      if (may_dip) dips[i] = std::min(dips[i], std::max(0.5 * need.z(), -0.05));
    }
    leans[i] *= std::min(1.0, radians(10) / std::max(leans[i].norm(), 1e-12));
  }
  smooth_envelope(leans, take.frames_in(0.5));
  smooth_envelope(dips, take.frames_in(0.5));
  for (std::size_t i = 0; i < leans.size(); ++i) {
    Posture& posture = take.postures[i];
    if (leans[i].isZero(0) && dips[i] == 0) continue;
    place_trunk(body.skeleton, posture, pose);
    posture.world_from_root.translation.z() += dips[i];
    turn_chest_to(body.skeleton, from_rotation_vector(leans[i]) * pose[Joint::vt1].rotation, posture, pose);
  }
}

/// Straightens the knees of someone standing who falls short of a high goal.
void rise_to(const Body& body, const HandGoals& hands, const FootGoals& feet, Take& take) {
  std::vector<double> rises(take.postures.size());
  std::vector<double> rooms(rises.size());
  Pose pose;
  for (std::size_t i = 0; i < rises.size(); ++i) {
    const Posture& posture = take.postures[i];
    place_trunk(body.skeleton, posture, pose);
    double room = any_depth;
    for (const Side side : both_sides) {
      place_limb(body.skeleton, posture, arm_on(side), pose);
      place_limb(body.skeleton, posture, leg_on(side), pose);
      const double need = shortfall_of(body, arm_on(side), pose, hands[side][i].wrist.translation).z();
      rises[i] = std::max(rises[i], 1.2 * need * hands[side][i].importance);
      const Limb leg = limb_of(body.skeleton, leg_on(side));
      const double slack = 0.995 * (leg.upper + leg.lower) -
                           (pose[root_joint(leg.id)].translation - feet[side][i].foot.translation).norm();
      room = std::min(room, slack * smooth_step(radians(80), radians(60), posture.limbs[leg.id].hinge));
    }
    rooms[i] = std::max(room, 0.0);
  }
  smooth_envelope(rises, take.frames_in(0.5));
  for (std::size_t i = 0; i < rises.size(); ++i) rises[i] = std::min(rises[i], rooms[i]);
  smooth(rises, take.frames_in(0.06));
  for (std::size_t i = 0; i < rises.size(); ++i) {
    const double rise = std::min(rises[i], rooms[i]);
    if (rise <= 0) continue;
    take.postures[i].world_from_root.translation.z() += rise;
    for (const Side side : both_sides) place_foot(body, side, feet[side][i], take.postures[i]);
  }
}

void place_hands(const Body& body, Side side, std::span<const HandGoal> goals, Take& take) {
  const LimbId arm = arm_on(side);
  const Limb limb = limb_of(body.skeleton, arm);
  std::vector<double> misses(goals.size());
  const Vec3 grip = body.effector(Grip::hand, side);
  std::vector<Vec3> wanted(goals.size());
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (goals[i].importance == 0) continue;
    Posture& posture = take.postures[i];
    Pose pose;
    place_trunk(body.skeleton, posture, pose);
    place_limb(body.skeleton, posture, arm, pose);
    const Transform goal = between(pose[end_joint(arm)], goals[i].wrist, grip, goals[i].importance);
    const Quat& chest = pose[Joint::vt1].rotation;
    const double least_flexion = std::min(posture.limbs[arm].hinge, radians(15));
    // Iterate, since the shoulder moves with the arm and the wrist may be clamped.
    for (int pass = 0; pass < 6; ++pass) {
      const Quat hand = pass == 0 ? goal.rotation : pose[end_joint(arm)].rotation;
      const Vec3 line = chest.conjugate() * (goal * grip - hand * grip - pose[root_joint(arm)].translation);
      LimbAngles angles = posture.limbs[arm];
      const double flexion = std::max(least_flexion, flexion_for(limb, line.norm()));
      angles.end = limb.range->end.clamp(aim_limb(limb, {chest.conjugate() * goal.rotation, line}, flexion, angles));
      set_limb(posture, arm, angles);
      place_limb(body.skeleton, posture, arm, pose);
    }
    wanted[i] = goal * grip;
  }
  // Smooth the arm, since an elbow that reaches full stretch would pop.
  smooth_limb(take.postures, arm, take.frames_in(0.03));
  for (std::size_t i = 0; i < goals.size(); ++i) {
    take.postures[i] = constrained(take.postures[i], body.skeleton.ranges);
    if (goals[i].importance > 0)
      misses[i] = (pose_of(body.skeleton, take.postures[i])[end_joint(arm)] * grip - wanted[i]).norm();
  }
  take.note(Alteration::Reason::out_of_reach, limb_names[index_of(arm)], misses, 0.01);
}

}  // namespace

void retarget_end_effectors(const Body& performer, const Body& body, Take& take) {
  const HandGoals hands = hand_goals(performer, body, take);
  FootPaths feet = feet_of(performer, take.postures);
  for (const Side side : both_sides) {
    const Transform to_own_ankle = translation(performer.effector(Grip::foot, side) - body.effector(Grip::foot, side));
    for (Transform& foot : feet[side]) foot = foot * to_own_ankle;
    for (Footprint& print : take.footprints[side]) print.flat = print.flat * to_own_ankle;
  }
  separate_footprints(body, feet, take);
  FootGoals goals = make_foot_goals(body, take, feet);
  feet = {};
  resize(performer, body, take);
  for (int pass = 0; pass < 4; ++pass) lean_to(body, hands, true, take);
  lock_feet(body, goals, take);
  rise_to(body, hands, goals, take);
  depenetrate_legs(body, take, &goals);
  lean_to(body, hands, false, take);
  for (const Side side : both_sides) place_hands(body, side, hands[side], take);
}

}  // namespace crewfit
