#include "core/collision/triangle_tree.h"

#include <algorithm>

namespace crewfit {

bool ClosestFace::offer(double its_measure, PartId its_part, const Triangle& its_face) {
  const auto rank = [](PartId id, const Triangle& one) {
    const auto& [a, b, c] = one;
    return std::pair(id, std::array{a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), c.x(), c.y(), c.z()});
  };
  const bool wins_a_tie = its_measure == measure && part != no_part && rank(its_part, its_face) < rank(part, face);
  if (!(its_measure < measure) && !wins_a_tie) return false;
  *this = {its_measure, its_part, its_face};
  return true;
}

SurfaceHit hit_between(const Segment& segment, const Triangle& triangle, const NearestPoints& points, PartId part) {
  const double distance = std::sqrt(points.squared_distance());
  if (distance > 1e-9) return {part, distance, points.on_second, (points.on_first - points.on_second) / distance};
  const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a).normalized();
  return {part, 0.0, points.on_second, normal * std::copysign(1.0, normal.dot(segment.from - triangle.a))};
}

Box TriangleTree::bounds() const {
  if (tree_->nodes.empty()) return {};
  return {(root_.centre - root_.half).cast<double>(), (root_.centre + root_.half).cast<double>()};
}

TriangleTree TriangleTree::with_listener(QueryListener listener, double margin) const {
  TriangleTree listening = *this;
  listening.listener_ = std::move(listener);
  listening.root_.half.array() += static_cast<float>(margin);
  return listening;
}

std::optional<SurfaceHit> TriangleTree::nearest(const Segment& segment, double within, const PartFilter& filter) const {
  ClosestFace least{within};
  visit_near(segment, least.measure, [&](PartId part, const Triangle& triangle) {
    if (!filter || filter(part))
      least.offer(std::sqrt(nearest_points(segment, triangle).squared_distance()), part, triangle);
  });
  if (least.measure >= within) return std::nullopt;
  return hit_between(segment, least.face, nearest_points(segment, least.face), least.part);
}

std::optional<SurfaceHit> TriangleTree::cast(const Segment& segment, const PartFilter& filter) const {
  constexpr double beyond = 2.0;
  ClosestFace first{beyond};
  visit_near(segment, 0.0, [&](PartId part, const Triangle& triangle) {
    const std::optional<double> share = crossing(segment, triangle);
    if (share && *share <= first.measure && (!filter || filter(part))) first.offer(*share, part, triangle);
  });
  if (first.measure == beyond) return std::nullopt;
  const Vec3 point = segment.at(first.measure);
  SurfaceHit hit = hit_between(segment, first.face, {point, point}, first.part);
  hit.distance = first.measure * (segment.to - segment.from).norm();
  return hit;
}

}  // namespace crewfit
