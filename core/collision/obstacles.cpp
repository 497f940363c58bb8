#include "core/collision/obstacles.h"

#include <algorithm>

namespace crewfit {
namespace {

Penetration into_floor(const Capsule& capsule, double floor) {
  const Vec3& lowest = capsule.axis.from.z() < capsule.axis.to.z() ? capsule.axis.from : capsule.axis.to;
  return {floor + capsule.radius - lowest.z(), floor_part, Vec3(lowest.x(), lowest.y(), floor), Vec3::UnitZ()};
}

SurfaceHit in_world(const Obstacles::PlacedTree& placed, const SurfaceHit& hit) {
  return {hit.part, hit.distance, placed.world_from_tree * hit.point, placed.world_from_tree.rotation * hit.normal};
}

void deepen(const Obstacles::PlacedTree& placed, const Capsule& capsule, std::span<const Allowance> allowances,
            Penetration& worst) {
  const Transform& to_world = placed.world_from_tree;
  const Segment axis = inverse(to_world) * capsule.axis;
  // Minimise the distance from the axis plus the part's allowed depth.
  const double limit = capsule.radius - worst.depth;
  LeastFace least{limit};
  NearestPoints points;
  const auto consider = [&](PartId part, const Triangle& triangle) {
    const NearestPoints own = nearest_points(axis, triangle);
    if (least.offer(std::sqrt(own.squared_distance()) + allowed_in(allowances, part), part, triangle)) points = own;
  };
  placed.tree->visit_near(axis, least.measure, consider, allowances);
  if (least.measure >= limit) return;
  const SurfaceHit hit = in_world(placed, hit_between(axis, least.face, points, least.part));
  const auto& [a, b, c] = least.face;
  worst = {capsule.radius - least.measure,
           hit.part,
           hit.point,
           hit.normal,
           hit.distance == 0,
           Triangle{to_world * a, to_world * b, to_world * c}};
}

}  // namespace

std::vector<Allowance> any_depth_in(std::span<const PartId> parts) {
  std::vector<Allowance> allowances(parts.size());
  std::ranges::transform(parts, allowances.begin(), [](PartId part) { return Allowance{part, any_depth}; });
  return allowances;
}

double allowed_in(std::span<const Allowance> allowances, PartId part) {
  double depth = 0.0;
  for (const Allowance& allowance : allowances)
    if (allowance.part == part) depth = std::max(depth, allowance.depth);
  return depth;
}

Penetration penetration(const Capsule& capsule, const Capsule& other, PartId part) {
  const NearestPoints points = nearest_points(capsule.axis, other.axis);
  const double distance = std::sqrt(points.squared_distance());
  const Vec3 way_out = distance > 1e-9 ? Vec3((points.on_first - points.on_second) / distance) : Vec3::UnitZ();
  return {capsule.radius + other.radius - distance, part, points.on_second + way_out * other.radius, way_out};
}

Penetration Obstacles::deepest(const Capsule& capsule, std::span<const Allowance> allowances) const {
  Penetration worst;
  const auto consider = [&](Penetration found) {
    if (found.depth <= worst.depth) return;
    found.depth -= allowed_in(allowances, found.part);
    if (found.depth > worst.depth) worst = found;
  };
  if (floor) consider(into_floor(capsule, *floor));
  const Box bounds = bounds_of(capsule);
  for (const PlacedCapsule& other : capsules) {
    if (!bounds.intersects(bounds_of(other.capsule))) continue;
    Penetration found = penetration(capsule, other.capsule, other.part);
    found.face = Triangle{other.capsule.axis.from, other.capsule.axis.to, other.capsule.axis.to};
    consider(found);
  }

  for (const PlacedTree& placed : trees)
    if (placed.bounds.intersects(bounds) && capsule.radius > worst.depth) deepen(placed, capsule, allowances, worst);
  return worst;
}

void Obstacles::move(const PlacedTree& placed) {
  for (PlacedTree& old : trees)
    if (old.tree == placed.tree) old = placed;
}

bool Obstacles::touches(const Capsule& capsule) const {
  if (floor && into_floor(capsule, *floor).depth > 0) return true;
  for (const PlacedCapsule& other : capsules)
    if (penetration(capsule, other.capsule, other.part).depth > 0) return true;
  double reach = capsule.radius;
  const Box bounds = bounds_of(capsule);
  for (const PlacedTree& placed : trees) {
    if (!placed.bounds.intersects(bounds)) continue;
    const Segment axis = inverse(placed.world_from_tree) * capsule.axis;
    placed.tree->visit_near(axis, reach, [&](PartId /*part*/, const Triangle& triangle) {
      if (nearest_points(axis, triangle).squared_distance() < reach * reach) reach = -1.0;
    });
    if (reach <= 0) return true;
  }
  return false;
}

std::vector<Allowance> Obstacles::overlaps(const Capsule& capsule) const {
  std::vector<Allowance> found;
  std::vector<Allowance> passed_over;
  for (Penetration next = deepest(capsule); next.depth > 0; next = deepest(capsule, passed_over)) {
    found.push_back({next.part, next.depth});
    passed_over.push_back({next.part, any_depth});
  }
  std::ranges::sort(found, {}, &Allowance::part);
  return found;
}

std::optional<SurfaceHit> Obstacles::cast(const Segment& segment) const {
  std::optional<SurfaceHit> first = cast(segment, {});
  if (!floor || segment.from.z() < *floor || segment.to.z() >= *floor) return first;
  const Vec3 point = segment.at((segment.from.z() - *floor) / (segment.from.z() - segment.to.z()));
  const double distance = (point - segment.from).norm();
  return first && first->distance < distance ? *first : SurfaceHit{floor_part, distance, point, Vec3::UnitZ()};
}

std::optional<SurfaceHit> Obstacles::cast(const Segment& segment, const PartFilter& counts) const {
  std::optional<SurfaceHit> first;
  const Box bounds = bounds_of(Capsule{segment, 1e-4});
  for (const PlacedTree& placed : trees) {
    if (!placed.bounds.intersects(bounds)) continue;
    const std::optional<SurfaceHit> hit = placed.tree->cast(inverse(placed.world_from_tree) * segment, counts);
    if (hit && (!first || hit->distance < first->distance)) first = in_world(placed, *hit);
  }
  return first;
}

std::optional<SurfaceHit> Obstacles::nearest(const Segment& segment, double within, const PartFilter& counts) const {
  std::optional<SurfaceHit> best;
  for (const PlacedTree& placed : trees) {
    if (!placed.bounds.intersects(bounds_of(Capsule{segment, within}))) continue;
    if (const auto hit = placed.tree->nearest(inverse(placed.world_from_tree) * segment, within, counts)) {
      best = in_world(placed, *hit);
      within = best->distance;
    }
  }
  return best;
}

}  // namespace crewfit
