#include "kinematics/capture/depenetration.h"

#include <utility>

#include "kinematics/capture/pose_transfer.h"
#include "kinematics/collision/attached_capsules.h"
#include "kinematics/ik/posture_solver.h"
#include "kinematics/motion/body_path.h"
#include "kinematics/motion/smoothing.h"

namespace crewfit {
namespace {

/// An arm that is no deeper than this in the body, in metres, only grazes it.
constexpr double deepest_graze = 0.035;

/// A correction to one limb: rotation vectors at its root and its wrist, each in its parent's frame, and added flexion.
struct LimbNudge {
  Vec3 root = Vec3::Zero();
  Vec3 end = Vec3::Zero();
  double hinge = 0.0;

  LimbNudge operator*(double share) const { return {root * share, end * share, hinge * share}; }
};

/// Applies a nudge within the joint limits.
Posture nudged(const Body& body, LimbId limb, const LimbNudge& nudge, Posture posture) {
  const LimbRange& range = body.skeleton.ranges.limbs[limb];
  const LimbAngles& was = posture.limbs[limb];
  set_limb(posture, limb,
           {range.root.clamp((from_rotation_vector(nudge.root) * was.root).normalized()),
            range.hinge.clamp(was.hinge + nudge.hinge),
            range.end.clamp((from_rotation_vector(nudge.end) * was.end).normalized())});
  return posture;
}

class ClipDepenetrator {
 public:
  ClipDepenetrator(const Body& body, LimbId limb, Take& take, FootGoals* goals)
      : body_(body),
        limb_(limb),
        take_(take),
        goals_(goals ? &(*goals)[side_of(limb)] : nullptr),
        floor_({.floor = is_arm(limb) ? std::optional(0.0) : std::nullopt}, {}),
        standing_(standing_posture(body)),
        arms_out_(t_posture(body)),
        turned_(take.postures.size()),
        is_dirty_(take.postures.size(), true) {}

  /// Lays an arm on the body wherever the performer's is inside it, as a hand on a hip or a folded arm is when the
  /// performer is thinner than this body, or their skeleton has no flesh.
  void rest_on_body() {
    std::vector<Vec3> roots(turned_.size(), Vec3::Zero());
    std::vector<Vec3> ends = roots;
    std::vector<double> hinges(turned_.size());
    const auto stride = static_cast<std::size_t>(std::max(1.0, take_.frames_in(0.07)));
    LimbNudge nudge;
    for (std::size_t i = 0; i < turned_.size(); ++i) {
      if (i % stride == 0)
        nudge =
            depth_in(take_.postures[i], false) > deepest_graze ? resting_nudge(take_.postures[i], nudge) : LimbNudge{};
      std::tie(roots[i], ends[i], hinges[i]) = std::tuple(nudge.root, nudge.end, nudge.hinge);
    }
    smooth(roots, take_.frames_in(0.12));
    smooth(ends, take_.frames_in(0.12));
    smooth(hinges, take_.frames_in(0.12));
    for (std::size_t i = 0; i < turned_.size(); ++i)
      if (!roots[i].isZero(0)) apply(i, {roots[i], ends[i], hinges[i]});
  }

  /// Applies this share of the needed correction, eased in and out over `reach` seconds.
  void pass(double share, double reach) {
    std::vector<Vec3> roots(turned_.size(), Vec3::Zero());
    std::vector<Vec3> ends = roots;
    std::vector<double> hinges(turned_.size());
    // A warm start from the last frame makes a deep limb leave by the side that it entered.
    LimbNudge nudge;
    // Easing covers the frames between. Each pass takes different ones.
    const auto stride = static_cast<std::size_t>(std::max(1.0, take_.frames_in(passes_ == 0 ? 0.018 : 0.035)));
    for (std::size_t i = 0; i < turned_.size(); ++i) {
      nudge = nudge * std::exp(-take_.frame_seconds / 0.03);
      if (!is_dirty_[i] || ((i + passes_) % stride != 0 && i > 0 && i + 1 < turned_.size())) continue;
      nudge = correction(i, nudge);
      std::tie(roots[i], ends[i], hinges[i]) = std::tuple(nudge.root, nudge.end, nudge.hinge);
    }
    ++passes_;
    smooth_envelope(roots, take_.frames_in(reach));
    smooth_envelope(ends, take_.frames_in(reach));
    smooth_envelope(hinges, take_.frames_in(reach));
    for (std::size_t i = 0; i < turned_.size(); ++i) {
      is_dirty_[i] = !roots[i].isZero(0) || !ends[i].isZero(0) || hinges[i] != 0;
      if (is_dirty_[i]) apply(i, LimbNudge{roots[i], ends[i], hinges[i]} * share);
    }
  }

  void report(bool is_last) {
    take_.note(Alteration::Reason::own_body, whole_limb_names[limb_], turned_, radians(2));
    if (!is_last) return;
    std::vector<double> depths(turned_.size());
    for (std::size_t i = 0; i < depths.size(); ++i)
      if (is_dirty_[i]) depths[i] = depth_in(take_.postures[i]);
    take_.note(Alteration::Reason::still_inside, whole_limb_names[limb_], depths, 0.008);
  }

 private:
  /// A leg is tested against the other alone: the arms give way to it later.
  double depth_in(const Posture& posture, bool with_other_arm = true) const {
    const BodyCapsules& capsules = body_.capsules;
    const auto whole = [&](LimbId limb) { return capsules.of({capsules.bones[limb].first, capsules.ends[limb].end}); };
    Pose pose;
    if (is_arm(limb_)) {
      pose = pose_of(body_.skeleton, posture);
      double depth = self_penetration(whole(limb_), capsules.of(capsules.trunk), pose).depth;
      for (const LimbId other : all_limbs) {
        const std::size_t first =
            is_arm(other) ? capsules.shoulders[side_of(other)].first : capsules.bones[other].first;
        if (other != limb_ && (with_other_arm || !is_arm(other)))
          depth = std::max(depth,
                           self_penetration(whole(limb_), capsules.of({first, capsules.ends[other].end}), pose).depth);
      }
      for (const BodyCapsule& own : whole(limb_))
        if (pose[own.bone].translation.z() < 0.3) depth = std::max(depth, floor_.against_hard(own.placed(pose)).depth);
      return depth;
    }
    pose[Joint::sacroiliac] = posture.world_from_root * translation(body_.skeleton.offsets[Joint::sacroiliac]);
    for (const Side side : both_sides) {
      place_limb(body_.skeleton, posture, leg_on(side), pose);
      place_digits(body_.skeleton, posture, leg_on(side), pose);
    }
    return self_penetration(whole(LimbId::left_foot), whole(LimbId::right_foot), pose).depth;
  }

  LimbNudge nudge_between(const Posture& from, const Posture& to) const {
    const LimbAngles& was = from.limbs[limb_];
    const LimbAngles& now = to.limbs[limb_];
    return {rotation_vector(now.root * was.root.conjugate()), rotation_vector(now.end * was.end.conjugate()),
            now.hinge - was.hinge};
  }

  Posture solved(const Posture& start, std::span<const Goal> goals) const {
    Posture resting = start;
    copy_channels(standing_, only(limb_), resting);
    return depenetrate(body_, start, goals, &floor_, resting).posture;
  }

  /// Deep in the body, no contact tells which way is out. So the arm comes from outside, from where it last was or else
  /// from the side of its elbow, and closes on the performer's elbow and wrist until the body stops it.
  LimbNudge resting_nudge(const Posture& posture, const LimbNudge& last) const {
    const Pose pose = pose_of(body_.skeleton, posture);
    Posture start = nudged(body_, limb_, last, posture);
    const Vec3 upper = posture.limbs[limb_].root * bone_axis();
    const Vec3 outwards = Vec3(upper.x(), upper.y() + 0.2 * sign_of(side_of(limb_)), 0).normalized();
    for (int tries = 0; tries < 15 && depth_in(start, false) > deepest_graze / 2; ++tries)
      start = nudged(body_, limb_, {bone_axis().cross(outwards) * radians(4), Vec3::Zero(), radians(-3)}, start);
    // The other arm gives way later.
    copy_channels(arms_out_, both_arms & ~only(limb_), start);
    // The hand is drawn only a little of the way to the performer's, so that it lies on the body and does not poke it.
    const Quat hand =
        pose_of(body_.skeleton, start)[end_joint(limb_)].rotation.slerp(0.2, pose[end_joint(limb_)].rotation);
    const std::array goals{
        Goal{.part = end_of(limb_), .place = Locus{pose[end_joint(limb_)].translation}, .orientation = hand},
        Goal{.part = hinge_of(limb_), .place = Locus{pose[hinge_joint(limb_)].translation}}};
    return nudge_between(posture, solved(start, goals));
  }

  LimbNudge correction(std::size_t frame, const LimbNudge& guess) const {
    Posture posture = take_.postures[frame];
    const double depth = depth_in(posture);
    if (depth < 1.5 * touch_tolerance) return {};
    Goal goal{.part = end_of(limb_)};
    if (!is_arm(limb_)) {
      copy_channels(arms_out_, both_arms, posture);
      const Transform foot = foot_in(body_, side_of(limb_), posture);
      goal.orientation = foot.rotation;
      if (looseness_at(frame) < 0.5) goal.place = Locus{foot.translation};
    }
    const Posture freed = solved(nudged(body_, limb_, guess, posture), {&goal, 1});
    LimbNudge nudge = nudge_between(posture, freed);
    if (is_arm(limb_)) return nudge;
    // Fade out a leg's correction where it gains little depth, or the leg would be turned without end.
    const double worth = (depth - depth_in(freed)) / (0.05 * nudge.root.norm() + 1e-9);
    return nudge * (smooth_step(0.5, 1.5, worth) * smooth_step(0.4, 0.2, turned_[frame] * (1 - looseness_at(frame))));
  }

  double looseness_at(std::size_t frame) const { return goals_ ? (*goals_)[frame].looseness : 1.0; }

  void apply(std::size_t frame, const LimbNudge& nudge) {
    Posture& posture = take_.postures[frame];
    const Posture was = std::exchange(posture, nudged(body_, limb_, nudge, posture));
    if (const Side side = side_of(limb_); goals_) {
      FootGoal& goal = (*goals_)[frame];
      goal.foot.translation +=
          goal.looseness * (foot_in(body_, side, posture).translation - foot_in(body_, side, was).translation);
      place_foot(body_, side, goal, posture);
    }
    const LimbAngles& now = posture.limbs[limb_];
    turned_[frame] +=
        std::max(was.limbs[limb_].root.angularDistance(now.root), std::abs(was.limbs[limb_].hinge - now.hinge));
  }

  const Body& body_;
  LimbId limb_;
  Take& take_;
  std::vector<FootGoal>* goals_;
  Surroundings floor_;
  Posture standing_;
  Posture arms_out_;
  std::vector<double> turned_;
  std::vector<bool> is_dirty_;
  std::size_t passes_ = 0;
};

void depenetrate_pair(const Body& body, const std::array<LimbId, 2>& limbs, Take& take, FootGoals* goals,
                      bool is_last) {
  std::array solvers{ClipDepenetrator(body, limbs[0], take, goals), ClipDepenetrator(body, limbs[1], take, goals)};
  for (ClipDepenetrator& solver : solvers)
    if (is_arm(limbs[0])) solver.rest_on_body();
  // The first limb goes only half way, so that two limbs that collide share the correction.
  solvers[0].pass(0.5, 0.3);
  for (const double reach : {0.3, 0.25, 0.2, 0.16, 0.13})
    for (const std::size_t which : {1U, 0U}) solvers[which].pass(1.0, reach);
  for (ClipDepenetrator& solver : solvers) solver.report(is_last);
}

}  // namespace

void depenetrate_arms(const Body& body, Take& take) {
  // A buttock bulges as the hip flexes. A seat would flatten it, but a hand must clear it.
  Body bulging = body;
  for (const Side side : both_sides) {
    const CapsuleGroup leg = bulging.capsules.bones[leg_on(side)];
    BodyCapsule buttock = bulging.capsules.all[leg.first];
    buttock.local.axis = {Vec3(-0.45, 0, 0.1) * buttock.local.radius, Vec3(-0.4, 0, -1) * buttock.local.radius};
    attach_capsule(bulging.capsules, leg.first + 1, buttock);
  }
  // The solver stops a touch deep, and the trunk's skin has no more to give.
  for (std::size_t i = body.capsules.trunk.first; i < body.capsules.trunk.end; ++i)
    bulging.capsules.all[i].local.radius += touch_tolerance;
  depenetrate_pair(bulging, {LimbId::left_hand, LimbId::right_hand}, take, nullptr, true);
}

void depenetrate_legs(const Body& body, Take& take, FootGoals* goals) {
  depenetrate_pair(body, {LimbId::left_foot, LimbId::right_foot}, take, goals, goals != nullptr);
}

}  // namespace crewfit
