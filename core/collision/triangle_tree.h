#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/collision/wide_tree.h"
#include "core/geometry/mesh.h"
#include "core/geometry/shapes.h"

namespace crewfit {

struct PartMesh {
  PartId part;
  const Mesh* mesh;
};

/// Where a segment comes nearest to a surface, or passes through it.
struct SurfaceHit {
  PartId part = no_part;
  double distance = 0.0;  ///< Distance from the segment; for a ray cast, distance along it.
  Vec3 point = Vec3::Zero();
  Vec3 normal = Vec3::UnitZ();  ///< From the surface towards the segment, or towards its start if it passes through.
};

/// Returns true for the parts that a query should consider.
using PartFilter = std::function<bool(PartId)>;

/// Tracks the face with the smallest measure below an initial limit. Ties are broken by part id and coordinates, not by
/// search order, so the answer does not depend on what else is in the tree.
struct ClosestFace {
  double measure = 0.0;
  PartId part = no_part;
  Triangle face;

  /// Keeps the face if it is the best so far, and returns whether it was.
  bool offer(double its_measure, PartId its_part, const Triangle& its_face);
};

/// Called after each query with its initial search radius, and the radius beyond which no face affected the result.
using QueryListener = std::function<void(const Segment& segment, double asked, double needed)>;

/// A bounding volume hierarchy (BVH) of triangles, tuned for proximity queries on segments. Copies share their storage.
class TriangleTree {
 public:
  TriangleTree() = default;
  explicit TriangleTree(std::span<const PartMesh> meshes);

  /// Calls `visit(part, triangle)` for each triangle that may be within `max_distance`, less its part's allowed depth,
  /// of the segment. The visitor may lower `max_distance` as it goes, or set it to -1 to stop the search.
  template <typename Visitor>
  void visit_near(const Segment& segment, const double& max_distance, const Visitor& visit,
                  std::span<const AllowedCollision> allowed_collisions = {}) const;

  Box bounds() const;
  std::optional<SurfaceHit> nearest(const Segment& segment, double within, const PartFilter& filter = {}) const;
  std::optional<SurfaceHit> cast(const Segment& segment, const PartFilter& filter = {}) const;

  /// A single-threaded copy that reports its queries. Its bounds grow by `margin`, so near misses are reported too.
  TriangleTree with_listener(QueryListener listener, double margin) const;

  /// Mesh-mesh intersection: the sorted parts of this tree that the other tree's triangles pass through. Resting or
  /// grazing contact does not count.
  std::vector<PartId> crossed_by(const TriangleTree& other, const Transform& this_from_other) const;

 private:
  /// A node or a leaf, with its box.
  struct Branch {
    Vec3f centre;
    Vec3f half;
    std::uint32_t child;
  };
  class Builder;

  static Triangle triangle_in(const WideTree::Leaf& leaf, std::uint32_t lane) {
    const auto corner = [&](const WideTree::Points& at) { return Vec3(at[0][lane], at[1][lane], at[2][lane]); };
    return {corner(leaf.corners[0]), corner(leaf.corners[1]), corner(leaf.corners[2])};
  }

  std::shared_ptr<const WideTree> tree_ = std::make_shared<const WideTree>();
  QueryListener listener_;
  Branch root_{Vec3f::Zero(), Vec3f::Zero(), 0};
};

/// Makes a hit from the closest points of a segment and a triangle.
SurfaceHit hit_between(const Segment& segment, const Triangle& triangle, const NearestPoints& points, PartId part);

template <typename Visitor>
void TriangleTree::visit_near(const Segment& segment, const double& max_distance, const Visitor& visit,
                              std::span<const AllowedCollision> allowed_collisions) const {
  const Vec3f centre = segment.at(0.5).cast<float>();
  const Vec3f half = ((segment.to - segment.from) / 2).cast<float>();
  const auto call = [](const void* visitor, const WideTree::Leaf& leaf, std::uint32_t lane) {
    (*static_cast<const Visitor*>(visitor))(leaf.parts[lane], triangle_in(leaf, lane));
  };
  const double asked = max_distance;
  search_near(*tree_, {{centre.x(), centre.y(), centre.z()},
                       {half.x(), half.y(), half.z()},
                       &max_distance,
                       allowed_collisions,
                       call,
                       &visit});
  if (listener_) listener_(segment, asked, max_distance < 0 ? asked : max_distance);
}

}  // namespace crewfit
