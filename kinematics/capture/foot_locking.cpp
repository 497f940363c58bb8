#include "kinematics/capture/foot_locking.h"

#include "kinematics/ik/limb_placing.h"
#include "kinematics/motion/smoothing.h"

namespace crewfit {
namespace {

/// A translation and a rotation vector, in the world.
using FootOffset = Eigen::Matrix<double, 6, 1>;

FootOffset offset_between(const Transform& from, const Transform& to) {
  FootOffset offset;
  offset << to.translation - from.translation, rotation_vector(to.rotation * from.rotation.conjugate());
  return offset;
}

FootGoal goal_on(const Body& body, Side side, const Footprint& print, const Transform& free) {
  // A dead zone keeps a foot that only wobbles flat.
  constexpr double wobble = radians(6);
  const double tilt = pitch_of(free.rotation);
  const double beyond = std::max(std::abs(tilt) - wobble, 0.0);
  const double pitch =
      std::copysign(beyond * beyond / (beyond + wobble) + 2 * wobble * smooth_step(0, 8 * wobble, beyond), tilt);
  return {rolled_foot(body, side, print.flat, pitch), body.skeleton.ranges.toes.clamp(-std::max(pitch, 0.0)), 0.0,
          print.flat.translation.z() - body.build.ankle_height};
}

/// The foot's offset from its captured path at lift-off, or at touch-down with time reversed.
struct ContactBoundary {
  std::size_t frame = 0;
  FootGoal goal;
  FootOffset offset = FootOffset::Zero();
  FootOffset rate = FootOffset::Zero();  ///< Per frame.
};

class FootGoalBuilder {
 public:
  FootGoalBuilder(const Body& body, const Take& take, Side side, std::span<const Transform> path)
      : body_(body), take_(take), side_(side), path_(path), goals_(path.size()) {}

  std::vector<FootGoal> make() {
    std::optional<ContactBoundary> left;
    for (const Footprint& print : take_.footprints[side_]) {
      for (std::size_t i = print.first; i <= print.last; ++i) goals_[i] = goal_on(body_, side_, print, path_[i]);
      swing(left, boundary_at(print.first, std::min(print.first + 1, print.last)));
      left = boundary_at(print.last, std::max(print.first + 1, print.last) - 1);
    }
    swing(left, std::nullopt);
    keep_above_ground();
    return std::move(goals_);
  }

 private:
  ContactBoundary boundary_at(std::size_t frame, std::size_t inner) const {
    const FootOffset offset = offset_between(path_[frame], goals_[frame].foot);
    return {frame, goals_[frame], offset, offset - offset_between(path_[inner], goals_[inner].foot)};
  }

  void swing(const std::optional<ContactBoundary>& from, const std::optional<ContactBoundary>& to) {
    const std::size_t first = from ? from->frame + 1 : 0;
    const std::size_t end = to ? to->frame : path_.size();
    const double gap = from && to ? static_cast<double>(end - first + 1) : take_.frames_in(0.6);
    const double fade = std::min(gap, take_.frames_in(0.6));
    const double lift =
        from && to ? std::min(0.015, 0.3 * (to->goal.foot.translation - from->goal.foot.translation).norm()) : 0.0;
    const double ground = std::min(from ? from->goal.ground : 0.0, to ? to->goal.ground : 0.0);
    for (std::size_t i = first; i < end; ++i) {
      double nearness = 0.0;
      FootOffset offset = FootOffset::Zero();
      FootGoal& goal = goals_[i] = {.looseness = 1.0, .ground = ground};
      for (const std::optional<ContactBoundary>& side : {from, to}) {
        if (!side) continue;
        const double since = std::abs(static_cast<double>(i) - static_cast<double>(side->frame));
        const double coasting = std::max(0.0, 1 - since / std::min(gap, take_.frames_in(0.3)));
        offset += side->offset * smooth_step(fade, 0, since) + side->rate * since * coasting * coasting;
        nearness += smooth_step(std::min(gap, take_.frames_in(0.25)), 0, since);
        goal.ground += (side->goal.ground - ground) * smooth_step(take_.frames_in(0.15), 0, since);
        goal.looseness *= smooth_step(0, take_.frames_in(0.15), since);
      }
      goal.foot = {from_rotation_vector(offset.tail<3>()) * path_[i].rotation, path_[i].translation + offset.head<3>()};
      goal.toes =
          body_.skeleton.ranges.toes.clamp(-std::max(pitch_of(goal.foot.rotation), 0.0)) * std::min(nearness, 1.0);
      // Lift a foot that the performer dragged.
      goal.ground += std::min(lift, 0.12 * std::pow(gap * take_.frame_seconds, 2)) *
                     std::pow(std::sin(pi * static_cast<double>(i - first + 1) / gap), 2);
    }
  }

  void keep_above_ground() {
    std::vector<double> needs(goals_.size());
    for (std::size_t i = 0; i < goals_.size(); ++i)
      if (const FootGoal& goal = goals_[i]; goal.looseness > 0)
        needs[i] = std::max(0.0, goal.ground - sole_height(body_, side_, goal.foot, goal.toes));
    smooth_envelope(needs, take_.frames_in(0.15));
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      FootGoal& goal = goals_[i];
      goal.foot.translation.z() += needs[i] * goal.looseness;
      // A soft maximum, so that a foot that is still too low lands without a jolt.
      const double height = sole_height(body_, side_, goal.foot, goal.toes) - goal.ground;
      goal.foot.translation.z() += (std::hypot(height, 0.012 * std::min(3 * goal.looseness, 1.0)) - height) / 2;
    }
  }

  const Body& body_;
  const Take& take_;
  Side side_;
  std::span<const Transform> path_;
  std::vector<FootGoal> goals_;
};

double length_at(const Limb& leg, double flexion) {
  return std::sqrt(leg.upper * leg.upper + leg.lower * leg.lower + 2 * leg.upper * leg.lower * std::cos(flexion));
}

/// Moves the pelvis, by least squares, so that planted legs keep their hip-to-ankle lengths. That matters most to a
/// straight knee, which a few millimetres would bend by ten degrees.
void follow_feet(const Body& body, const FootGoals& goals, Take& take) {
  std::vector<Vec3> shifts(take.postures.size());
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    Mat3 normal = Vec3(0.03, 0.03, 0.003).asDiagonal();
    Vec3 right_side = Vec3::Zero();
    for (const Side side : both_sides) {
      const Posture& posture = take.postures[i];
      const double flexion = posture.limbs[leg_on(side)].hinge;
      const Vec3 line = hip_of(body, side, posture) - goals[side][i].foot.translation;
      const double weight = (1.02 - goals[side][i].looseness) * (0.1 + smooth_step(radians(80), radians(10), flexion));
      normal += weight * line * line.transpose() / line.squaredNorm();
      right_side +=
          weight * line.normalized() * (length_at(limb_of(body.skeleton, leg_on(side)), flexion) - line.norm());
      // A bent leg also keeps its hip-to-ankle direction.
      const double bent = 0.1 * (1 - goals[side][i].looseness) * smooth_step(radians(40), radians(110), flexion);
      normal += bent * Mat3::Identity();
      right_side += bent * (goals[side][i].foot.translation - foot_in(body, side, posture).translation);
    }
    shifts[i] = normal.llt().solve(right_side);
  }
  smooth(shifts, take.frames_in(0.06));
  for (std::size_t i = 0; i < shifts.size(); ++i) take.postures[i].world_from_root.translation += shifts[i];
}

/// How deep the legs or the trunk penetrate the floor.
double depth_in_floor(const Body& body, const Posture& posture) {
  if (posture.world_from_root.translation.z() > 0.8 * body.skeleton.rest[Joint::l_hip].z()) return 0.0;
  Pose pose;
  place_trunk(body.skeleton, posture, pose);
  place_head(body.skeleton, posture, pose);
  for (const Side side : both_sides) place_limb(body.skeleton, posture, leg_on(side), pose);
  double depth = 0.0;
  for (const CapsuleGroup& group :
       {body.capsules.trunk, body.capsules.bones[LimbId::left_foot], body.capsules.bones[LimbId::right_foot]})
    for (const BodyCapsule& own : body.capsules.of(group)) {
      const Capsule capsule = own.placed(pose);
      // Skip the lower shin, whose height the foot's goal sets.
      const bool is_shin = own.bone == Joint::l_knee || own.bone == Joint::r_knee;
      if (!is_shin || own.local.axis.to.z() > body.skeleton.offsets[Joint::l_ankle].z() / 2)
        depth = std::max(depth, capsule.radius - std::min(capsule.axis.from.z(), capsule.axis.to.z()));
    }
  return depth;
}

/// The adjustments that one leg needs to reach its goal in one frame.
struct LegCorrection {
  Vec3 pelvis = Vec3::Zero();
  Vec3 foot = Vec3::Zero();   ///< A swinging foot moves instead of the pelvis.
  Vec3 turns = Vec3::Zero();  ///< The foot's roll and pitch, and the knee's swivel.
};

class FootLockSolver {
 public:
  FootLockSolver(const Body& body, FootGoals& goals, Take& take)
      : body_(body), goals_(goals), take_(take), is_dirty_(take.postures.size(), true) {
    for (const Side side : both_sides) {
      // A margin inside the limits, for the error that remains after the last pass.
      easy_ankles_[side] = body.skeleton.ranges.limbs[leg_on(side)].end.narrowed(0.9);
      swivels_[side].resize(take.postures.size());
      least_flexions_[side].resize(take.postures.size());
    }
  }

  /// A knee that straightens and at once bends again pops. Sets a minimum flexion there for later passes.
  void damp_knee_popping() {
    for (const Side side : both_sides) {
      std::vector<double>& flexions = least_flexions_[side];
      for (std::size_t i = 0; i < flexions.size(); ++i) {
        Posture tried = take_.postures[i];
        place_foot(body_, side, goals_[side][i], tried);
        flexions[i] = std::min(tried.limbs[leg_on(side)].hinge, radians(40));
      }
      std::vector<double> theirs(flexions.size());
      std::ranges::transform(take_.postures, theirs.begin(),
                             [=](const Posture& one) { return std::min(one.limbs[leg_on(side)].hinge, radians(40)); });
      const std::vector<double> their_dips = dips_of(theirs);
      const std::vector<double> dips = dips_of(flexions);
      for (std::size_t i = 0; i < flexions.size(); ++i) {
        const double sharper = dips[i] - 0.7 * std::max(their_dips[i], 0.0) - radians(0.5);
        flexions[i] = sharper > 0 ? std::min(flexions[i] + sharper, radians(25)) : 0.0;
      }
    }
    mark_all_dirty();
  }

  void mark_all_dirty() { is_dirty_.assign(is_dirty_.size(), true); }

  void pass() {
    const std::size_t count = is_dirty_.size();
    std::vector<Vec3> shifts(count, Vec3::Zero());
    PerSide<std::vector<Vec3>> turns{{shifts, shifts}};
    PerSide<std::vector<Vec3>> feet = turns;
    for (std::size_t i = 0; i < count; ++i) {
      if (!is_dirty_[i]) continue;
      Posture tried = take_.postures[i];
      for (const Side side : both_sides) {
        const LegCorrection needs = correction_for(side, i, tried);
        shifts[i] += needs.pelvis;
        turns[side][i] = needs.turns;
        feet[side][i] = needs.foot;
      }
      if (const double depth = depth_in_floor(body_, tried); depth > 0.001) shifts[i].z() += depth;
    }
    smooth_envelope(shifts, take_.frames_in(0.25));
    for (std::size_t i = 0; i < count; ++i) {
      take_.postures[i].world_from_root.translation += shifts[i];
      is_dirty_[i] = !shifts[i].isZero(0);
    }
    for (const Side side : both_sides) {
      smooth_envelope(turns[side], take_.frames_in(0.36));
      smooth_envelope(feet[side], take_.frames_in(0.2));
      for (std::size_t i = 0; i < count; ++i) {
        goals_[side][i].foot.translation += feet[side][i] * goals_[side][i].looseness;
        if (!turns[side][i].isZero(0) || !feet[side][i].isZero(0)) ease(side, i, turns[side][i]);
      }
    }
  }

 private:
  /// How far each value lies below the smoothed series.
  std::vector<double> dips_of(const std::vector<double>& series) const {
    std::vector<double> dips = series;
    smooth(dips, std::max(take_.frames_in(0.035), 2.8));
    std::ranges::transform(dips, series, dips.begin(), std::minus{});
    return dips;
  }

  LegCorrection correction_for(Side side, std::size_t frame, Posture& posture) const {
    constexpr Range easy_roll{radians(-14), radians(14)};
    constexpr Range furthest_swivel{radians(-12), radians(12)};
    const FootGoal& goal = goals_[side][frame];
    const Limb leg = limb_of(body_.skeleton, leg_on(side));
    LimbAngles& angles = posture.limbs[leg.id];
    const Quat& pelvis = posture.world_from_root.rotation;
    const Transform wanted = inverse({pelvis, hip_of(body_, side, posture)}) * goal.foot;
    const double longest =
        length_at(leg, std::max(least_flexions_[side][frame],
                                Range{radians(4), radians(25 + 20 * goal.looseness)}.clamp(0.85 * angles.hinge)));
    const Quat ankle = aim_limb(leg, wanted, flexion_for(leg, wanted.translation.norm()), angles);
    const Vec3 line = wanted.translation.normalized();
    const Vec3 got = end_placement(leg, angles).translation;
    const Vec3 miss = wanted.translation - got + line * std::max(0.0, got.norm() - longest);
    const Vec3 unturned = rotation_vector(easy_ankles_[side].clamp(ankle).conjugate() * ankle);
    const double weight = std::pow(1 - goal.looseness, 2);
    const double flexion = rotation_vector(ankle).y();
    const double pitch = rotation_vector(easy_ankles_[side].clamp(about_y(flexion))).y() - flexion;
    const double before = swivels_[side][frame];
    const double swivel = (wanted.rotation * Vec3(unturned.x(), 0, unturned.z())).dot(line);
    const double roll = rotation_vector(ankle).x();
    const Vec3 turns(easy_roll.clamp(roll) - roll, pitch,
                     furthest_swivel.clamp(before + swivel) - furthest_swivel.clamp(before));
    const Vec3 way = pelvis * miss.normalized() * (miss.norm() < 2e-4 ? 0.0 : std::min(miss.norm(), 0.04));
    return {way * weight, -way * goal.looseness, turns.norm() < 0.005 ? Vec3::Zero() : Vec3(turns * weight)};
  }

  void ease(Side side, std::size_t frame, const Vec3& turns) {
    const auto [roll, pitch, swivel] = std::tuple(turns.x(), turns.y(), turns.z());
    FootGoal& goal = goals_[side][frame];
    const double was = pitch_of(goal.foot.rotation);
    goal.foot =
        goal.foot * inverse(rolled_foot(body_, side, {}, was)) * rolled_foot(body_, side, {}, was + pitch) *
        turning_about(body_.skeleton.rest[Joint::l_midtarsal] - body_.skeleton.rest[Joint::l_ankle], about_x(roll));
    goal.foot.translation.z() += std::max(0.0, goal.ground - sole_height(body_, side, goal.foot, goal.toes));
    goal.toes = body_.skeleton.ranges.toes.clamp(goal.toes + std::max(was, 0.0) - std::max(was + pitch, 0.0));
    LimbAngles& angles = take_.postures[frame].limbs[leg_on(side)];
    angles.root = from_rotation_vector(
                      end_placement(limb_of(body_.skeleton, leg_on(side)), angles).translation.normalized() * swivel) *
                  angles.root;
    swivels_[side][frame] += swivel;
    is_dirty_[frame] = true;
  }

  const Body& body_;
  FootGoals& goals_;
  Take& take_;
  PerSide<SwingTwistLimit> easy_ankles_;
  PerSide<std::vector<double>> swivels_;  ///< The swivel added so far, in each frame.
  PerSide<std::vector<double>> least_flexions_;
  std::vector<bool> is_dirty_;
};

}  // namespace

FootGoals make_foot_goals(const Body& body, const Take& take, const FootPaths& feet) {
  FootGoals goals;
  for (const Side side : both_sides) goals[side] = FootGoalBuilder(body, take, side, feet[side]).make();
  return goals;
}

void lock_feet(const Body& body, FootGoals& goals, Take& take) {
  follow_feet(body, goals, take);
  FootLockSolver solver(body, goals, take);
  for (int pass = 0; pass < 3; ++pass) solver.pass();
  // Lifting the heels has raised the ankles, so adjust the pelvis again.
  follow_feet(body, goals, take);
  solver.mark_all_dirty();
  for (int pass = 0; pass < 12; ++pass) {
    if (pass == 4 || pass == 7) solver.damp_knee_popping();
    solver.pass();
  }
  for (const Side side : both_sides)
    for (std::size_t i = 0; i < take.postures.size(); ++i) place_foot(body, side, goals[side][i], take.postures[i]);
}

}  // namespace crewfit
