#include "behaviors/walk/gait.h"

#include "behaviors/walk/high_step.h"
#include "kinematics/motion/footstep.h"
#include "kinematics/motion/smoothing.h"
#include "kinematics/motion/timing.h"

namespace crewfit {
namespace {

/// The sizes and times of steps are estimates for an unhurried walk indoors.
constexpr double step_per_stature = 0.34;
constexpr double double_support = 0.22;
constexpr double full_heel_off = radians(28);
constexpr double full_heel_strike = radians(-12);
constexpr double still_seconds = 0.18;

Vec2 seen_from(const Pose2d& ground_pose, const Vec2& place) {
  return Eigen::Rotation2Dd(-ground_pose.heading) * (place - ground_pose.place);
}

class GaitGenerator {
 public:
  GaitGenerator(const Body& body, const Route& route, double ground, std::span<const Restraint> restraints,
                const Terrain* terrain)
      : body_(body),
        route_(route),
        ground_(ground),
        terrain_(terrain),
        restraints_(restraints),
        upright_(standing_posture(body)),
        ankle_(body.skeleton.rest[Joint::l_ankle]),
        leg_(limb_of(body.skeleton, LimbId::left_foot)),
        stride_(step_per_stature * body.dimensions["stature"]) {
    const Pose pose = pose_of(body.skeleton, upright_);
    for (const Side side : both_sides) {
      std::vector<Capsule> placed;
      for (const BodyCapsule& own : body.capsules.of(body.capsules.ends[arm_on(side)]))
        placed.push_back(own.placed(pose));
      hands_[side] = inverse(pose[end_joint(arm_on(side))]) * bounding_capsule(placed);
    }
    plan_footsteps();
  }

  Clip walk() const {
    const double seconds = whole_frames((steps_.empty() ? 0.0 : steps_.back().time.high) + 2 * still_seconds);
    const auto frames = static_cast<std::size_t>(std::lround(seconds * frame_rate));
    const std::vector<double> progress = progress_along_route(frames);
    std::vector<double> tightness(frames + 1);
    std::vector<Vec3> course(frames + 1);
    for (std::size_t i = 0; i <= frames; ++i) {
      course[i] = pelvis_at(static_cast<double>(i) / frame_rate);
      tightness[i] = restraints_[static_cast<std::size_t>(std::lround(progress[i]))].is_tight ? 1.0 : 0.0;
    }
    smooth(course, 0.095 * frame_rate);
    smooth_envelope(tightness, 0.4 * frame_rate);
    std::vector<Vec3> on_route(frames + 1);
    for (std::size_t i = 0; i <= frames; ++i) on_route[i] = route_at(progress[i]);
    smooth(on_route, 0.04 * frame_rate);
    for (std::size_t i = 0; i <= frames; ++i) course[i] = mix(course[i], on_route[i], tightness[i]);
    std::vector<double> swings(frames + 1, 0.0);
    for (const Step& step : steps_)
      for (auto i = static_cast<std::size_t>(step.time.low * frame_rate); i <= frames; ++i)
        swings[i] = smooth_step(0.25, 1.0, step.stride_scale);
    smooth(swings, 0.12 * frame_rate);

    const std::vector<double> climbed = heights_climbed(frames);
    BodyPath path(frames + 1);
    std::vector<double> drops(frames + 1);
    std::vector<PerSide<FootGoal>> feet(frames + 1);
    for (std::size_t i = 0; i <= frames; ++i) {
      for (const Side side : both_sides)
        feet[i][side] = foot_at(body_, footsteps_[side], static_cast<double>(i) / frame_rate);
      for (const HighStep& step : high_steps_) step.replace_swing(static_cast<double>(i) / frame_rate, feet[i]);
      path[i] = {static_cast<double>(i) / static_cast<double>(frames),
                 upper_body_posture(course[i], feet[i], swings[i], tightness[i])};
      path[i].posture.world_from_root.translation.z() += climbed[i];
      drops[i] = drop_needed(path[i].posture, feet[i]);
    }
    smooth_envelope(drops, 0.2 * frame_rate);

    for (std::size_t i = 0; i <= frames; ++i) {
      Posture& posture = path[i].posture;
      posture.world_from_root.translation.z() -= drops[i];
      // Each knee points the way of its foot.
      for (const Side side : both_sides)
        place_foot(body_, side, feet[i][side], posture,
                   {.swivel = -yaw_of(posture.world_from_root.rotation.conjugate() * feet[i][side].foot.rotation),
                    .heel_lift = terrain_ != nullptr ? planned_heel_lift : 0.0});
    }
    for (const Side side : both_sides) clear_the_thigh(side, path);
    path.front().posture = upright_at(route_.front());
    path.back().posture = upright_at(route_.back());
    path.back().posture.world_from_root.translation.z() += climbed.back();
    return {.path = std::move(path), .seconds = seconds, .channels = below_the_head};
  }

 private:
  /// What the pelvis and the arms need to know of a footstep.
  struct Step {
    Side side;
    Pose2d to;
    Range time;
    double stride_scale;
    std::size_t pose;  ///< In the route.
  };

  Posture upright_at(const Pose2d& ground_pose) const {
    return standing_posture(body_, {ground_pose.place.x(), ground_pose.place.y(), ground_}, ground_pose.heading);
  }

  Pose2d foot_of(const Pose2d& ground_pose, Side side) const {
    return {ground_pose.place + Eigen::Rotation2Dd(ground_pose.heading) * Vec2(ankle_.x(), sign_of(side) * ankle_.y()),
            ground_pose.heading};
  }

  Transform ankle_at(const Pose2d& foot) const {
    const Transform level{about_z(foot.heading), {foot.place.x(), foot.place.y(), ground_ + ankle_.z()}};
    return terrain_ != nullptr ? terrain_->foothold(body_, foot.place, foot.heading).value_or(level) : level;
  }

  bool has_foothold(const Pose2d& foot, const Pose2d& standing) const {
    if (terrain_ == nullptr) return true;
    const std::optional<Transform> hold = terrain_->foothold(body_, foot.place, foot.heading);
    return hold && std::abs(hold->translation.z() - ankle_at(standing).translation.z()) <= Terrain::highest_step;
  }

  /// How far the pelvis has risen with the ground in each frame. It follows the mean height of the feet.
  std::vector<double> heights_climbed(std::size_t frames) const {
    std::vector<double> climbed(frames + 1, 0.0);
    if (terrain_ == nullptr) return climbed;
    for (std::size_t i = 0; i <= frames; ++i)
      for (const std::vector<Footstep>& steps : footsteps_)
        for (const Footstep& step : steps)
          climbed[i] += (step.to.translation.z() - step.from.translation.z()) / 2 *
                        smooth_step(step.time.low, step.time.high, static_cast<double>(i) / frame_rate);
    return climbed;
  }

  /// The furthest pose of the route that this foot can step to.
  std::size_t next_foothold(Side side, const PerSide<std::size_t>& at, const Pose2d& standing, double longest) const {
    std::size_t furthest = std::max(at[side], at[other_side(side)]);
    while (furthest + 1 < route_.size() && can_step(side, foot_of(route_[furthest + 1], side), standing, longest,
                                                    restraints_[furthest + 1].stride_scale))
      ++furthest;
    while (furthest > at[side] && !has_foothold(foot_of(route_[furthest], side), standing)) --furthest;
    return furthest;
  }

  /// Whether a footstep is reachable from the stance foot. Feet never cross, and turn out further than they turn in.
  bool can_step(Side side, const Pose2d& to, const Pose2d& standing, double longest, double stride_scale) const {
    const Vec2 way = seen_from({standing.place, (to.heading + standing.heading) / 2}, to.place);
    const double aside = sign_of(side) * way.y() - 2 * ankle_.y();
    const double turn = sign_of(side) * (to.heading - standing.heading);
    const double ahead = way.x() / std::min(longest, stride_ * stride_scale) / (way.x() > 0 ? 1.0 : 0.5);
    return aside > -0.035 * stride_scale * stride_scale - 0.002 &&
           Range{radians(-20) * stride_scale, radians(30 + 30 * stride_scale)}.contains(turn) &&
           Vec3(ahead, std::max(aside, 0.0) / (0.55 * stride_ * std::sqrt(stride_scale)), turn / radians(90))
                   .squaredNorm() <= 1;
  }

  /// People set off with the foot on the side that they are going to, unless the other one saves a step.
  void plan_footsteps() {
    const Pose2d& soon = route_[std::min<std::size_t>(route_.size() - 1, 4)];
    const Side nearer = seen_from(route_[0], soon.place).y() + 0.3 * (soon.heading - route_[0].heading) > 0.01
                            ? Side::left
                            : Side::right;
    plan_footsteps_from(other_side(nearer));
    const std::size_t otherwise = steps_.size();
    plan_footsteps_from(nearer);
    if (otherwise < steps_.size()) plan_footsteps_from(other_side(nearer));
  }

  void plan_footsteps_from(Side side) {
    steps_.clear();
    footsteps_ = {};
    high_steps_.clear();
    PerSide<std::size_t> at{};
    const std::size_t last = route_.size() - 1;
    // Each foot starts as if it had landed there some time ago.
    for (const Side each : both_sides) {
      const Transform start = ankle_at(foot_of(route_[0], each));
      footsteps_[each].push_back({each, start, start, {-2.0, -1.0}});
    }
    double time = still_seconds;
    for (int stuck = 0; at[Side::left] < last || at[Side::right] < last; side = other_side(side)) {
      const Pose2d standing = foot_of(route_[at[other_side(side)]], other_side(side));
      const double left = (route_[last].place - route_[at[other_side(side)]].place).norm();
      // The first step is short, and the last two share what is left.
      double longest = stride_ * (steps_.empty() ? 0.7 : 1.0);
      if (left > 0.85 * longest && left < 1.5 * longest) longest = 0.65 * left;
      std::size_t next = next_foothold(side, at, standing, stuck > 0 && terrain_ != nullptr ? stride_ : longest);
      if (next == at[side] && ++stuck > 2) next = std::min(last, next + 1);
      if (next == at[side]) continue;
      stuck = 0;
      const Pose2d from = foot_of(route_[at[side]], side);
      const Pose2d to = foot_of(route_[next], side);
      const auto ahead = [&](const Pose2d& foot) {
        return std::clamp(seen_from(standing, foot.place).x() / stride_, -1.0, 1.0);
      };
      const bool is_high = terrain_ != nullptr && needs_high_step(body_, *terrain_, ankle_at(from), ankle_at(to));
      const double seconds = ((is_high ? 0.65 : 0.4) + 0.15 * std::min(1.0, (to.place - from.place).norm() / stride_)) *
                             std::sqrt((leg_.upper + leg_.lower) / 0.85);
      const Range swing{time + double_support * seconds, time + seconds};
      steps_.push_back({side, to, swing, restraints_[next].stride_scale, next});
      // The further behind the stance foot it lifts off and the further ahead it lands, the more it rolls.
      footsteps_[side].push_back({.side = side,
                                  .from = ankle_at(from),
                                  .to = ankle_at(to),
                                  .time = swing,
                                  .clearance = 0.012 + 0.018 * restraints_[next].stride_scale,
                                  .heel_off = full_heel_off * std::max(0.0, -ahead(from)),
                                  .heel_strike = (is_high ? 0.0 : full_heel_strike) * std::max(0.0, ahead(to))});
      if (is_high) high_steps_.emplace_back(body_, *terrain_, footsteps_[side].back());
      time += seconds;
      at[side] = next;
    }
  }

  /// For each frame, the index in the route that is midway between those of the feet.
  std::vector<double> progress_along_route(std::size_t frames) const {
    std::vector<double> progress(frames + 1, 0.0);
    PerSide<std::size_t> at{};
    double since = still_seconds;
    for (const Step& step : steps_) {
      const auto advance = static_cast<double>(step.pose - std::exchange(at[step.side], step.pose));
      const double until = step.time.high + 0.02;
      for (std::size_t i = 0; i <= frames; ++i)
        progress[i] +=
            advance / 2 * std::clamp((static_cast<double>(i) / frame_rate - since) / (until - since), 0.0, 1.0);
      since = until;
    }
    smooth(progress, 0.095 * frame_rate);
    for (double& index : progress) index = std::clamp(index, 0.0, static_cast<double>(route_.size() - 1));
    return progress;
  }

  /// The (x, y, heading) at a fractional index.
  Vec3 route_at(double index) const {
    const auto before = static_cast<std::size_t>(index);
    const Pose2d pose =
        between(route_[before], route_[std::min(before + 1, route_.size() - 1)], index - std::floor(index));
    return {pose.place.x(), pose.place.y(), pose.heading};
  }

  /// The pelvis's (x, y, heading). It moves between the feet's midpoints, and sways towards the stance foot.
  Vec3 pelvis_at(double time) const {
    PerSide<Pose2d> feet{{foot_of(route_[0], Side::left), foot_of(route_[0], Side::right)}};
    const auto middle = [&] {
      const Pose2d mean = between(feet[Side::left], feet[Side::right], 0.5);
      const Vec2 place = mean.place - Eigen::Rotation2Dd(mean.heading) * Vec2(ankle_.x(), 0);
      return Vec3(place.x(), place.y(), mean.heading);
    };
    double since = still_seconds;
    for (const Step& step : steps_) {
      const Vec3 before = middle();
      feet[step.side] = step.to;
      const double until = step.time.high + 0.02;
      const double share = std::max(0.0, (time - since) / (until - since));
      since = until;
      if (share >= 1) continue;
      Vec3 pelvis = mix(before, middle(), share);
      pelvis.head<2>() += Eigen::Rotation2Dd(pelvis.z()) *
                          Vec2(0, -sign_of(step.side) * 0.35 * step.stride_scale * ankle_.y() * std::sin(pi * share));
      return pelvis;
    }
    return middle();
  }

  /// The pelvis turns with the stride, the chest against it, and each arm swings with the other leg.
  Posture upper_body_posture(const Vec3& course, const PerSide<FootGoal>& feet, double stride_scale,
                             double tightness) const {
    const Pose2d ground_pose{course.head<2>(), course.z()};
    const double left_lead =
        (1 - tightness) * std::clamp((seen_from(ground_pose, feet[Side::left].foot.translation.head<2>()) -
                                      seen_from(ground_pose, feet[Side::right].foot.translation.head<2>()))
                                             .x() /
                                         stride_,
                                     -1.2, 1.2);
    Posture posture = upright_at({ground_pose.place, ground_pose.heading - radians(4) * left_lead});
    posture.spine[Section::thoracic].z() = radians(6) * left_lead;
    for (const Side side : both_sides) {
      const double swing = -sign_of(side) * left_lead * stride_scale;
      LimbAngles angles = posture.limbs[arm_on(side)];
      angles.root = about_y(-radians(13) * swing + radians(3) * swing * swing) * angles.root;
      angles.hinge += radians(6) * swing + radians(11) * swing * swing;
      set_limb(posture, arm_on(side), angles);
    }
    return constrained(posture, body_.skeleton.ranges);
  }

  /// The deepest penetration of a hand into the thigh beside it, in metres.
  double hand_thigh_overlap(Side side, const Posture& posture) const {
    const BodyCapsules& capsules = body_.capsules;
    Pose pose;
    place_trunk(body_.skeleton, posture, pose);
    for (const LimbId limb : {arm_on(side), leg_on(side)}) place_limb(body_.skeleton, posture, limb, pose);
    const Capsule hand = pose[end_joint(arm_on(side))] * hands_[side];
    double deepest = 0.0;
    for (const BodyCapsule& thigh : capsules.of(capsules.bones[leg_on(side)]).first(3))
      deepest = std::max(deepest, penetration(hand, thigh.placed(pose), own_body_part).depth);
    return deepest;
  }

  /// Abducts the arm just enough to keep the hand out of the thigh.
  void clear_the_thigh(Side side, BodyPath& path) const {
    const double at_rest = hand_thigh_overlap(side, upright_);
    const Limb arm = limb_of(body_.skeleton, arm_on(side));
    std::vector<double> angles;
    for (const PathKey& key : path)
      angles.push_back(1.6 * std::max(0.0, hand_thigh_overlap(side, key.posture) - at_rest) / (arm.upper + arm.lower));
    smooth_envelope(angles, 16);
    for (std::size_t i = 0; i < path.size(); ++i) {
      LimbAngles swung = path[i].posture.limbs[arm.id];
      swung.root = about_x(sign_of(side) * angles[i] *
                           smooth_step(0, 8, static_cast<double>(std::min(i, path.size() - 1 - i)))) *
                   swung.root;
      set_limb(path[i].posture, arm.id, swung);
    }
  }

  double drop_needed(const Posture& posture, const PerSide<FootGoal>& feet) const {
    const double length = leg_.upper + leg_.lower;
    double drop = 0.0;
    for (const Side side : both_sides) {
      const Vec3 leg = hip_of(body_, side, posture) - feet[side].foot.translation;
      // Keep the knee short of full extension, where its angle would pop.
      const double longest = length - std::min(0.003, 0.1 * leg.head<2>().norm());
      drop = std::max(drop, leg.z() - std::sqrt(std::max(0.0, longest * longest - leg.head<2>().squaredNorm())));
    }
    return drop;
  }

  const Body& body_;
  const Route& route_;
  double ground_;
  const Terrain* terrain_;
  std::span<const Restraint> restraints_;
  Posture upright_;
  Vec3 ankle_;  ///< The left ankle at rest, from the point on the ground between the feet.
  Limb leg_;
  PerSide<Capsule> hands_;  ///< A bounding capsule for each hand, in its wrist's frame.
  double stride_;
  std::vector<Step> steps_;
  PerSide<std::vector<Footstep>> footsteps_;
  std::vector<HighStep> high_steps_;
};

}  // namespace

Clip generate_gait(const Body& body, const Route& route, double ground, std::span<const Restraint> restraints,
                   const Terrain* terrain) {
  return GaitGenerator(body, route, ground, restraints, terrain).walk();
}

}  // namespace crewfit
