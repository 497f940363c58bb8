#include "core/collision/least_distance.h"

#include "core/collision/triangle_tree.h"

namespace crewfit {
namespace {

std::size_t triangles_in(std::span<const ShiftedMesh> meshes) {
  std::size_t count = 0;
  for (const ShiftedMesh& one : meshes) count += one.mesh->triangles.size();
  return count;
}

/// The triangles that come within `max_distance` of the box, as one mesh.
Mesh gathered(std::span<const ShiftedMesh> meshes, const Box& near, double max_distance) {
  Mesh all;
  for (const auto& [mesh, shift] : meshes) {
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    for (const Vec3f& position : mesh->positions) all.positions.emplace_back(position + shift.cast<float>());
    for (const auto& [a, b, c] : mesh->triangles) {
      Box bounds;
      for (const std::uint32_t corner : {a, b, c}) bounds.extend(all.positions[first + corner].cast<double>());
      if (bounds.exteriorDistance(near) <= max_distance) all.triangles.push_back({first + a, first + b, first + c});
    }
  }
  return all;
}

struct Shortest {
  Segment line;
  double length = 1e9;

  void try_edge(const Segment& edge, const TriangleTree& tree, bool reversed) {
    const std::optional<SurfaceHit> hit = tree.nearest(edge, length);
    if (!hit) return;
    const Vec3 on_edge = nearest_point(edge, hit->point);
    line = reversed ? Segment{hit->point, on_edge} : Segment{on_edge, hit->point};
    length = hit->distance;
  }

  void try_edges(const Mesh& mesh, const TriangleTree& tree, bool reversed) {
    // A coarse pass first tightens the bound, so that the full pass prunes nearly everything.
    for (const std::size_t stride : {61U, 1U})
      for (std::size_t i = 0; i < mesh.triangles.size() && length > 0; i += stride)
        for (std::size_t corner = 0; corner < 3; ++corner)
          try_edge({mesh.positions[mesh.triangles[i][corner]].cast<double>(),
                    mesh.positions[mesh.triangles[i][(corner + 1) % 3]].cast<double>()},
                   tree, reversed);
  }
};

}  // namespace

std::optional<Segment> least_distance(std::span<const ShiftedMesh> from, std::span<const ShiftedMesh> to) {
  if (triangles_in(from) == 0 || triangles_in(to) == 0) return std::nullopt;
  const bool from_is_larger = triangles_in(from) > triangles_in(to);
  const std::span<const ShiftedMesh> larger = from_is_larger ? from : to;
  Shortest shortest;
  const Mesh small = gathered(from_is_larger ? to : from, Box(Vec3::Zero()), shortest.length);
  const TriangleTree small_tree(std::array{PartMesh{0, &small}});
  for (const auto& [mesh, shift] : larger)
    for (std::size_t i = 0; i < mesh->triangles.size(); i += 97) {
      const Vec3 corner = mesh->positions[mesh->triangles[i][0]].cast<double>() + shift;
      shortest.try_edge({corner, corner}, small_tree, !from_is_larger);
    }
  // The closest points of two triangles always include a point on an edge, so testing edges both ways is enough.
  const Mesh large = gathered(larger, bounds_of(small), shortest.length);
  shortest.try_edges(small, TriangleTree(std::array{PartMesh{0, &large}}), from_is_larger);
  shortest.try_edges(large, small_tree, !from_is_larger);
  return shortest.line;
}

Mesh point_mesh(const Vec3& point) { return {.positions = {point.cast<float>()}, .triangles = {{0, 0, 0}}}; }

}  // namespace crewfit
