#include "core/collision/triangle_tree.h"

#include <algorithm>

namespace crewfit {

TriangleTree::Probe::Probe(const Segment& segment)
    : centre(segment.at(0.5).cast<float>()),
      half(((segment.to - segment.from) / 2).cast<float>()),
      size(half.cwiseAbs()),
      across((Vec3f::Constant(half.squaredNorm()) - half.cwiseAbs2()).cwiseMax(0.0F).cwiseSqrt() +
             Vec3f::Constant(1e-3F * half.norm())) {}

TriangleTree::TriangleTree(std::span<const PartMesh> meshes) {
  std::size_t face_count = 0;
  for (const PartMesh& member : meshes) face_count += member.mesh->triangles.size();
  faces_.reserve(face_count);
  for (const auto& [part, mesh] : meshes)
    for (const auto& [a, b, c] : mesh->triangles)
      faces_.push_back({{mesh->positions[a], mesh->positions[b], mesh->positions[c]}, part});
  if (faces_.empty()) return;

  // Splitting at the middle of space keeps a wing's triangles apart from a knob's. Deep down, splitting at the median
  // bounds the depth whatever the input.
  constexpr std::uint32_t leaf_size = 4;
  constexpr int spatial_depth = 48;
  const auto middle_of = [](const Face& face) -> Vec3f { return face.corners[0] + face.corners[1] + face.corners[2]; };
  nodes_.push_back({Vec3f::Zero(), 0, Vec3f::Zero(), static_cast<std::uint32_t>(faces_.size())});
  std::vector<std::pair<std::size_t, int>> waiting{{0, 0}};
  while (!waiting.empty()) {
    const auto [index, depth] = waiting.back();
    waiting.pop_back();
    const std::uint32_t first = nodes_[index].first;
    const std::span<Face> faces = std::span(faces_).subspan(first, nodes_[index].count);
    Eigen::AlignedBox3f bounds;
    Eigen::AlignedBox3f middles;
    for (const Face& face : faces) {
      for (const Vec3f& corner : face.corners) bounds.extend(corner);
      middles.extend(middle_of(face));
    }
    nodes_[index].centre = bounds.center();
    nodes_[index].half = bounds.sizes() * 0.500001F;
    if (faces.size() <= leaf_size) continue;

    Eigen::Index axis = 0;
    middles.sizes().maxCoeff(&axis);
    const auto place = [&](const Face& face) { return middle_of(face)[axis]; };
    const float cut = middles.center()[axis];
    auto below = static_cast<std::uint32_t>(
        std::ranges::partition(faces, [&](const Face& face) { return place(face) < cut; }).begin() - faces.begin());
    const auto count = static_cast<std::uint32_t>(faces.size());
    if (below == 0 || below == count || depth > spatial_depth) {
      below = count / 2;
      std::ranges::nth_element(faces, faces.begin() + below, {}, place);
    }
    nodes_[index].first = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index].count = 0;
    for (const auto& [start, size] : {std::pair{first, below}, std::pair{first + below, count - below}}) {
      waiting.emplace_back(nodes_.size(), depth + 1);
      nodes_.push_back({Vec3f::Zero(), start, Vec3f::Zero(), size});
    }
  }
}

SurfaceHit hit_between(const Segment& segment, const Triangle& triangle, const NearestPoints& points, PartId part) {
  const double distance = std::sqrt(points.squared_distance());
  if (distance > 1e-9) return {part, distance, points.on_second, (points.on_first - points.on_second) / distance};
  const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a).normalized();
  return {part, 0.0, points.on_second, normal * std::copysign(1.0, normal.dot(segment.from - triangle.a))};
}

Box TriangleTree::bounds() const {
  if (nodes_.empty()) return {};
  return {(nodes_[0].centre - nodes_[0].half).cast<double>(), (nodes_[0].centre + nodes_[0].half).cast<double>()};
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
