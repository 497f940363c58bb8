#include "behaviors/walk/walkable_space.h"

namespace crewfit {
namespace {

/// Obstacles lower than this many metres are walked over.
constexpr double threshold = 0.004;
/// The ground may be this much lower than where the walk began.
constexpr double dip = 0.03;
/// How far a walker's forearms move out to let the thighs by, in metres.
constexpr double thigh_room = 0.03;

}  // namespace

WalkableSpace::WalkableSpace(const Body& body, const PlanningScene& environment, const Vec3& from,
                             const CarryPosture& carry_posture, const Terrain* terrain)
    : body_(body),
      environment_(environment),
      terrain_(terrain),
      hanging_arms_(both_arms & ~carry_posture.arms),
      ground_(from.z()),
      height_(body.build.crown + body.kit.helmet) {
  const Pose pose = pose_of(body.skeleton, carry_posture.on(standing_posture(body)));
  const BodyCapsules& capsules = body.capsules;
  const auto add = [&](std::size_t first, std::size_t end) {
    std::vector<Capsule> placed;
    for (const BodyCapsule& own : capsules.of({first, end})) placed.push_back(own.placed(pose));
    const Capsule round = bounding_capsule(placed);
    upright_.emplace_back(round, capsules.all[first].bone);
    // A load may be held higher than the head.
    if (channel_of(capsules.all[first].bone) != Channel::trunk) height_ = std::max(height_, bounds_of(round).max().z());
    radius_ =
        std::max(radius_, round.radius + std::max(round.axis.from.head<2>().norm(), round.axis.to.head<2>().norm()));
  };
  for (const LimbId limb : all_limbs) {
    for (std::size_t i = capsules.bones[limb].first; i < capsules.bones[limb].end; i += 2)
      add(i, std::min(i + 2, capsules.bones[limb].end));
    // One capsule round a foot would reach well past the toes.
    const std::size_t bare_end = capsules.ends[limb].first + (is_arm(limb) ? hand_capsule_count : 0);
    if (is_arm(limb)) add(capsules.ends[limb].first, bare_end);
    for (std::size_t i = bare_end; i < capsules.ends[limb].end; ++i) add(i, i + 1);
  }
  for (std::size_t i = capsules.trunk.first; i < capsules.trunk.end; ++i) add(i, i + 1);

  for (std::size_t i = 0; i < environment.people.size(); ++i) {
    const auto& [capsule, part] = environment.people[i];
    if (people_.empty() || people_.back().capsules.front().part != part)
      people_.push_back({Box(), std::span(environment.people).subspan(i, 0)});
    Person& person = people_.back();
    person.capsules = {person.capsules.data(), person.capsules.size() + 1};
    for (const Vec3& end : {capsule.axis.from, capsule.axis.to}) person.bounds.extend(grown(Box(end), capsule.radius));
  }
  needs_ground_ = has_ground(from.head<2>());
}

void WalkableSpace::gather(const Vec2& place, double reach) const {
  if (terrain_ != nullptr) near_ground_ = terrain_->height_at(place);
  const Box column(Vec3(place.x() - reach, place.y() - reach,
                        near_ground_ - (terrain_ != nullptr ? 2 * Terrain::highest_step : dip)),
                   Vec3(place.x() + reach, place.y() + reach, near_ground_ + height_ + 0.1));
  near_.trees.clear();
  near_people_.clear();
  near_bounds_.setEmpty();
  const auto is_near = [&](const Box& bounds) {
    if (!bounds.intersects(column)) return false;
    near_bounds_.extend(bounds);
    return true;
  };
  for (const Obstacles::PlacedTree& placed : environment_.scene.trees)
    if (is_near(placed.bounds)) near_.trees.push_back(placed);
  for (const Person& person : people_)
    if (is_near(person.bounds)) near_people_.push_back(&person);
}

/// Whether all that was gathered lies more than `radius` to one side of the axis, seen from above.
inline bool WalkableSpace::is_beside(const Segment& axis, double radius) const {
  const auto is_apart_along = [&](Eigen::Index i) {
    return std::min(axis.from[i], axis.to[i]) - radius > near_bounds_.max()[i] ||
           std::max(axis.from[i], axis.to[i]) + radius < near_bounds_.min()[i];
  };
  return is_apart_along(0) || is_apart_along(1);
}

bool WalkableSpace::has_ground(const Vec2& place, double heading) const {
  if (terrain_ != nullptr) return terrain_->is_walkable(place, heading);
  if (!needs_ground_ || (environment_.scene.floor && std::abs(*environment_.scene.floor - ground_) <= dip)) return true;
  gather(place, 0.01);
  return near_.cast({{place.x(), place.y(), ground_ + dip}, {place.x(), place.y(), ground_ - dip}}).has_value();
}

bool WalkableSpace::is_open(const Vec2& place, double margin) const {
  double reach = radius_ + margin;
  gather(place, reach);
  const Segment column{{place.x(), place.y(), near_ground_}, {place.x(), place.y(), near_ground_ + height_}};
  if (!std::isfinite(near_ground_)) return false;
  bool is_clear = near_people_.empty();
  for (const Obstacles::PlacedTree& placed : near_.trees) {
    const Segment axis = inverse(placed.world_from_tree) * column;
    placed.tree->visit_near(axis, reach, [&](PartId /*part*/, const Triangle& triangle) {
      const auto [lowest, highest] = std::minmax({triangle.a.z(), triangle.b.z(), triangle.c.z()});
      if (!is_clear || highest <= axis.from.z() + threshold || lowest > axis.to.z() + 0.02) return;
      is_clear = nearest_points(axis, triangle).squared_distance() >= reach * reach;
      if (!is_clear) reach = 0.0;
    });
  }
  return is_clear;
}

/// The capsule, clear of the `ignored` metres above the ground, and with no inflation above the head.
Capsule WalkableSpace::lifted(Capsule capsule, double ignored) const {
  for (Vec3* const end : {&capsule.axis.from, &capsule.axis.to})
    end->z() = std::clamp(end->z(), near_ground_ + ignored + 0.001 + capsule.radius,
                          std::max(near_ground_ + height_ + 0.015 - capsule.radius, near_ground_ + 1));
  return capsule;
}

std::optional<PlanFailure> WalkableSpace::capsule_collision(const Capsule& capsule, Joint bone) const {
  const Box bounds = bounds_of(capsule);
  if (!near_bounds_.intersects(bounds)) return std::nullopt;
  if (const Penetration found = near_.deepest(capsule); found.depth > 0)
    return PlanFailure{FailureCause::blocked, found.part, bone};
  for (const Person* const person : near_people_) {
    if (!person->bounds.intersects(bounds)) continue;
    for (const auto& [other, part] : person->capsules)
      if (bounds.exteriorDistance(other.axis.at(0.5)) < other.radius + 0.2 &&
          penetration(capsule, other, part).depth > 0)
        return PlanFailure{FailureCause::blocked, part, bone};
  }
  return std::nullopt;
}

std::optional<PlanFailure> WalkableSpace::standing_collision(const Pose2d& ground_pose, double margin) const {
  if (!has_ground(ground_pose.place, ground_pose.heading)) return PlanFailure{FailureCause::no_path};
  if (is_open(ground_pose.place, std::max(margin, 0.0))) return std::nullopt;
  const Eigen::Isometry3d world_from_spot =
      Eigen::Translation3d(ground_pose.place.x(), ground_pose.place.y(), near_ground_) * about_z(ground_pose.heading);
  const double ignored = terrain_ != nullptr ? 2 * Terrain::highest_step : threshold;
  for (const auto& [capsule, bone] : upright_) {
    if (std::max(capsule.axis.from.z(), capsule.axis.to.z()) < ignored) continue;
    const Channels arm = only(channel_of(bone)) & hanging_arms_;
    const bool is_moved_out = arm != 0 && bone >= hinge_joint(static_cast<LimbId>(channel_of(bone)));
    const double radius = capsule.radius + margin + (is_moved_out ? std::clamp(2 * margin, 0.0, thigh_room) : 0.0);
    const Segment axis{world_from_spot * capsule.axis.from, world_from_spot * capsule.axis.to};
    if (is_beside(axis, radius)) continue;
    if (const std::optional<PlanFailure> met = capsule_collision(lifted({axis, radius}, ignored), bone)) return met;
  }
  return std::nullopt;
}

std::optional<PlanFailure> WalkableSpace::posture_collision(const Posture& posture, double margin) const {
  constexpr double stride = 0.3;
  const Pose pose = pose_of(body_.skeleton, posture);
  const BodyCapsules& capsules = body_.capsules;
  const auto lower_leg = [&](LimbId leg) {
    return capsules.of({capsules.bones[leg].first + 5, capsules.ends[leg].end});
  };
  const Vec3 apart = pose[Joint::humanoid_root].rotation.conjugate() *
                     (pose[Joint::l_ankle].translation - pose[Joint::r_ankle].translation);
  if (apart.y() < 0.12 &&
      self_penetration(lower_leg(LimbId::left_foot), lower_leg(LimbId::right_foot), pose).depth > 0.005)
    return PlanFailure{FailureCause::blocked, own_body_part, Joint::l_knee};

  if (is_open(posture.world_from_root.translation.head<2>(), stride)) return std::nullopt;
  for (const BodyCapsule& own : capsules.all) {
    const Capsule capsule = own.placed(pose);
    if (is_beside(capsule.axis, capsule.radius + margin)) continue;
    if (const std::optional<PlanFailure> met =
            capsule_collision(terrain_ != nullptr ? Capsule{capsule.axis, capsule.radius - threshold}
                                                  : lifted({capsule.axis, capsule.radius + margin}, threshold),
                              own.bone))
      return met;
  }
  return std::nullopt;
}

}  // namespace crewfit
