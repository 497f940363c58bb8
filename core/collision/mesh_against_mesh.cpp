// The queries of one mesh against another. This is the only file that includes FCL.

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

#include "core/collision/least_distance.h"
#include "core/collision/patched_tree.h"
#include "core/collision/triangle_tree.h"

namespace crewfit {

struct PatchModel {
  std::vector<Triangle> faces;
  std::vector<PartId> parts;
  fcl::BVHModel<fcl::OBBd> tree;
};

namespace {

/// Metres of overlap that count as resting contact. A scanned object sits on its table no more exactly than this.
constexpr double graze_tolerance = 0.0003;

template <typename Volume>
void build_model(std::span<const Triangle> faces, fcl::BVHModel<Volume>& model) {
  model.beginModel(static_cast<int>(faces.size()), static_cast<int>(3 * faces.size()));
  for (const auto& [a, b, c] : faces) model.addTriangle(a, b, c);
  model.endModel();
}

std::array<Segment, 3> edges_of(const Triangle& t) { return {{{t.a, t.b}, {t.b, t.c}, {t.c, t.a}}}; }

bool edge_passes_through(const Triangle& edges, const Triangle& face) {
  const Vec3 normal = (face.b - face.a).cross(face.c - face.a).normalized();
  return std::ranges::any_of(edges_of(edges), [&](const Segment& edge) {
    const auto [low, high] = std::minmax({normal.dot(edge.from - face.a), normal.dot(edge.to - face.a)});
    return low < -graze_tolerance && high > graze_tolerance && crossing(edge, face).has_value();
  });
}

void add_crossed_parts(const PatchModel& fixed, const PatchModel& moved, const Transform& fixed_from_moved,
                       std::vector<PartId>& parts) {
  const fcl::Transform3d place(Eigen::Translation3d(fixed_from_moved.translation) * fixed_from_moved.rotation);
  const fcl::CollisionRequestd every_pair(std::numeric_limits<std::size_t>::max());
  fcl::CollisionResultd touching;
  fcl::collide(&fixed.tree, fcl::Transform3d::Identity(), &moved.tree, place, every_pair, touching);
  for (std::size_t i = 0; i < touching.numContacts(); ++i) {
    const auto own = static_cast<std::size_t>(touching.getContact(i).b1);
    if (std::ranges::count(parts, fixed.parts[own]) > 0) continue;
    const auto& [a, b, c] = moved.faces[static_cast<std::size_t>(touching.getContact(i).b2)];
    const Triangle other{fixed_from_moved * a, fixed_from_moved * b, fixed_from_moved * c};
    if (edge_passes_through(other, fixed.faces[own]) || edge_passes_through(fixed.faces[own], other))
      parts.push_back(fixed.parts[own]);
  }
}

Box extent_of(std::span<const ShiftedMesh> meshes) {
  Box extent;
  for (const auto& [mesh, shift] : meshes) extent.extend(bounds_of(*mesh).translated(shift));
  return extent;
}

void add_faces_in(const Box& box, std::span<const ShiftedMesh> meshes, std::size_t stride,
                  std::vector<Triangle>& faces) {
  for (const auto& [mesh, shift] : meshes)
    for (std::size_t i = 0; i < mesh->triangles.size(); i += stride) {
      const auto [a, b, c] = triangle_of(*mesh, mesh->triangles[i]);
      const Triangle face{a + shift, b + shift, c + shift};
      if (box.intersects(bounds_of(face))) faces.push_back(face);
    }
}

/// A point that two intersecting triangles share. It lies on an edge of one of them.
Vec3 shared_point(const Triangle& one, const Triangle& other) {
  std::array<NearestPoints, 6> candidates;
  for (std::size_t i = 0; i < 3; ++i) {
    candidates[i] = nearest_points(edges_of(one)[i], other);
    candidates[i + 3] = nearest_points(edges_of(other)[i], one);
  }
  return std::ranges::min(candidates, {}, &NearestPoints::squared_distance).on_first;
}

Segment shortest_between(std::span<const Triangle> from, std::span<const Triangle> to) {
  // These trees serve one query, and axis-aligned boxes are the quickest to build.
  fcl::BVHModel<fcl::AABBd> first;
  fcl::BVHModel<fcl::AABBd> second;
  build_model(from, first);
  build_model(to, second);
  const fcl::Transform3d in_place = fcl::Transform3d::Identity();
  fcl::DistanceResultd found;
  fcl::distance(&first, in_place, &second, in_place, fcl::DistanceRequestd(true), found);
  if (found.min_distance > 0) return {found.nearest_points[0], found.nearest_points[1]};
  // Where triangles intersect, FCL names them but gives no point.
  const Vec3 point = shared_point(from[static_cast<std::size_t>(found.b1)], to[static_cast<std::size_t>(found.b2)]);
  return {point, point};
}

}  // namespace

std::vector<PartId> TriangleTree::crossed_by(const TriangleTree& other, const Transform& this_from_other) const {
  std::vector<PartId> parts;
  if (tree_->nodes.empty() || other.tree_->nodes.empty()) return parts;
  const auto model_of = [](const PatchedTree& tree, std::size_t patch) -> const PatchModel& {
    std::call_once(tree.patches[patch].is_built, [&] {
      const auto model = std::make_shared<PatchModel>();
      const auto rest = std::span(tree.leaves).subspan(patch * PatchedTree::leaves_per_patch);
      for (const WideTree::Leaf& leaf : rest.first(std::min(rest.size(), PatchedTree::leaves_per_patch)))
        for (std::uint32_t lane = 0; lane < leaf.count; ++lane) {
          model->faces.push_back(triangle_in(leaf, lane));
          model->parts.push_back(leaf.parts[lane]);
        }
      build_model(model->faces, model->tree);
      tree.patches[patch].model = model;
    });
    return *tree.patches[patch].model;
  };
  const auto& fixed = static_cast<const PatchedTree&>(*tree_);
  const auto& moved = static_cast<const PatchedTree&>(*other.tree_);
  for (std::size_t m = 0; m < moved.patches.size(); ++m) {
    const Box placed = grown(this_from_other * moved.patches[m].bounds, 1e-6);
    for (std::size_t f = 0; f < fixed.patches.size(); ++f)
      if (placed.intersects(fixed.patches[f].bounds))
        add_crossed_parts(model_of(fixed, f), model_of(moved, m), this_from_other, parts);
  }
  std::ranges::sort(parts);
  return parts;
}

std::optional<Segment> least_distance(std::span<const ShiftedMesh> from, std::span<const ShiftedMesh> to) {
  // A sample of the triangles bounds the distance, so that trees are built only of those within that bound.
  constexpr std::size_t sample_stride = 61;
  const Box from_extent = extent_of(from);
  const Box to_extent = extent_of(to);
  std::vector<Triangle> first;
  std::vector<Triangle> second;
  add_faces_in(from_extent, from, sample_stride, first);
  add_faces_in(to_extent, to, sample_stride, second);
  if (first.empty() || second.empty()) return std::nullopt;
  const Segment bound = shortest_between(first, second);
  add_faces_in(grown(to_extent, (bound.to - bound.from).norm()), from, 1, first);
  add_faces_in(grown(from_extent, (bound.to - bound.from).norm()), to, 1, second);
  return shortest_between(first, second);
}

Mesh point_mesh(const Vec3& point) { return {.positions = {point.cast<float>()}, .triangles = {{0, 0, 0}}}; }

}  // namespace crewfit
