#include "core/collision/triangle_tree.h"

#include <algorithm>

namespace crewfit {

TriangleTree::Branch TriangleTree::branch(std::uint32_t node, std::uint32_t lane) const {
  const auto& [centre, half, children, count] = tree_.nodes[node];
  return {{centre[0][lane], centre[1][lane], centre[2][lane]},
          {half[0][lane], half[1][lane], half[2][lane]},
          children[lane]};
}

SurfaceHit hit_between(const Segment& segment, const Triangle& triangle, const NearestPoints& points, PartId part) {
  const double distance = std::sqrt(points.squared_distance());
  if (distance > 1e-9) return {part, distance, points.on_second, (points.on_first - points.on_second) / distance};
  const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a).normalized();
  return {part, 0.0, points.on_second, normal * std::copysign(1.0, normal.dot(segment.from - triangle.a))};
}

Box TriangleTree::bounds() const {
  if (tree_.nodes.empty()) return {};
  return {(root_.centre - root_.half).cast<double>(), (root_.centre + root_.half).cast<double>()};
}

std::optional<SurfaceHit> TriangleTree::nearest(const Segment& segment, double within) const {
  std::optional<SurfaceHit> best;
  visit_near(segment, within, [&](PartId part, const Triangle& triangle) {
    const NearestPoints points = nearest_points(segment, triangle);
    if (points.squared_distance() >= within * within) return;
    best = hit_between(segment, triangle, points, part);
    within = best->distance;
  });
  return best;
}

std::optional<SurfaceHit> TriangleTree::cast(const Segment& segment) const {
  std::optional<SurfaceHit> first;
  double least = 2.0;
  visit_near(segment, 0.0, [&](PartId part, const Triangle& triangle) {
    const std::optional<double> share = crossing(segment, triangle);
    if (!share || *share >= least) return;
    least = *share;
    first = hit_between(segment, triangle, {segment.at(least), segment.at(least)}, part);
    first->distance = least * (segment.to - segment.from).norm();
  });
  return first;
}

}  // namespace crewfit
