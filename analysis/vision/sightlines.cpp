#include "analysis/vision/sightlines.h"

namespace crewfit {

Sightlines::Sightlines(const Stance& stance, const Scene& scene, std::vector<PartId> looked_at,
                       const std::optional<Vec3>& point)
    : solids_{.trees = stance.surroundings.hard().trees}, is_opaque_([&scene, own = std::move(looked_at)](PartId part) {
        return !scene.part(part).see_through && std::ranges::count(own, part) == 0;
      }) {
  const std::vector<Obstacles::PlacedTree>& seat = stance.surroundings.seat().trees;
  solids_.trees.insert(solids_.trees.end(), seat.begin(), seat.end());
  const auto add = [&](CapsuleGroup group, bool of_head) {
    for (const BodyCapsule& own : stance.body->capsules.of(group)) {
      const Capsule capsule = own.placed(stance.pose);
      const bool is_on_the_point = point && link_of(own) == BodyLink::hand &&
                                   (nearest_point(capsule.axis, *point) - *point).norm() < capsule.radius + 0.003;
      if ((own.bone >= Joint::vc7 && own.bone <= Joint::skullbase) == of_head && !is_on_the_point)
        flesh_.push_back({capsule, own_body_part});
    }
  };
  const BodyCapsules& capsules = stance.body->capsules;
  add(capsules.trunk, true);
  head_count_ = flesh_.size();
  add(capsules.trunk, false);
  for (const Side side : both_sides) {
    const std::size_t elbow = capsules.bones[arm_on(side)].first + 3;
    add({capsules.shoulders[side].first, stance.figure.hold_of(arm_on(side)) ? capsules.ends[arm_on(side)].end : elbow},
        false);
    add({capsules.bones[leg_on(side)].first, capsules.ends[leg_on(side)].first + 3}, false);
  }
  for (const auto& [capsule, part] : stance.surroundings.hard().capsules) flesh_.push_back({capsule, part});
}

std::optional<SurfaceHit> Sightlines::first_along(const Segment& line, bool with_head) const {
  std::optional<SurfaceHit> first = solids_.cast(line, is_opaque_);
  const Vec3 direction = (line.to - line.from).normalized();
  for (const BodyOccluder& flesh : std::span(flesh_).subspan(with_head ? 0 : head_count_)) {
    if ((flesh.middle - line.from).cross(direction).squaredNorm() > flesh.bound * flesh.bound) continue;
    const NearestPoints points = nearest_points(line, flesh.capsule.axis);
    const double distance = (points.on_first - line.from).norm();
    if (points.squared_distance() < flesh.capsule.radius * flesh.capsule.radius &&
        (!first || distance < first->distance))
      first = SurfaceHit{flesh.part, distance, points.on_first, -direction};
  }
  return first;
}

bool Sightlines::sees_out(const Vec3& eye, const Vec3& direction) const {
  return !first_along({eye, eye + direction * outside});
}

void Sightlines::visit_occluders(const Vec3& eye, const std::function<void(PartId, const Triangle&)>& visit) const {
  for (const Obstacles::PlacedTree& placed : solids_.trees) {
    const Transform& to_world = placed.world_from_tree;
    const Vec3 from = inverse(to_world) * eye;
    placed.tree->visit_near({from, from}, outside, [&](PartId part, const Triangle& face) {
      if (is_opaque_(part)) visit(part, {to_world * face.a, to_world * face.b, to_world * face.c});
    });
  }
  for (const BodyOccluder& flesh : flesh_) {
    if (flesh.part == own_body_part) continue;
    const auto& [axis, radius] = flesh.capsule;
    const Vec3 line = (flesh.middle - eye).normalized();
    const Vec3 aside = line.cross(axis.to - axis.from);
    const Vec3 across = radius * (aside.norm() > 1e-6 ? aside.normalized() : line.unitOrthogonal());
    const Vec3 along = across.cross(line);
    visit(flesh.part, {axis.from - along - across, axis.from - along + across, axis.to + along + across});
    visit(flesh.part, {axis.from - along - across, axis.to + along - across, axis.to + along + across});
  }
}

}  // namespace crewfit
