#pragma once

#include <limits>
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
  double distance = 0.0;  ///< From the segment; for a cast, along it.
  Vec3 point = Vec3::Zero();
  Vec3 normal = Vec3::UnitZ();  ///< From the surface towards the segment, or towards its start if it passes through.
};

/// A bounding-box tree over triangles, tuned for one query: what is near this segment?
class TriangleTree {
 public:
  TriangleTree() = default;
  explicit TriangleTree(std::span<const PartMesh> meshes);

  /// Calls `visit(part, triangle)` for every triangle that may be within `reach` of the segment. The visitor may
  /// lower `reach` as it goes, and ends the search by making it -1. A part's allowance is taken off the reach.
  template <typename Visitor>
  void visit_near(const Segment& segment, const double& reach, const Visitor& visit,
                  std::span<const Allowance> allowances = {}) const;

  Box bounds() const;
  std::optional<SurfaceHit> nearest(const Segment& segment, double within) const;
  std::optional<SurfaceHit> cast(const Segment& segment) const;

  /// Each part of this tree that a surface of the other passes through, in order. To lie on it, or graze it, is not
  /// enough.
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
  Branch branch(std::uint32_t node, std::uint32_t lane) const;
  static void add_crossed(const WideTree::Leaf& mine, const WideTree::Leaf& theirs, const Transform& this_from_other,
                          std::vector<PartId>& parts);

  WideTree tree_;
  Branch root_{Vec3f::Zero(), Vec3f::Zero(), 0};
};

/// The hit that the nearest points of a segment and a triangle stand for.
SurfaceHit hit_between(const Segment& segment, const Triangle& triangle, const NearestPoints& points, PartId part);

template <typename Visitor>
void TriangleTree::visit_near(const Segment& segment, const double& reach, const Visitor& visit,
                              std::span<const Allowance> allowances) const {
  const Vec3f centre = segment.at(0.5).cast<float>();
  const Vec3f half = ((segment.to - segment.from) / 2).cast<float>();
  const auto call = [](const void* visitor, const WideTree::Leaf& leaf, std::uint32_t lane) {
    (*static_cast<const Visitor*>(visitor))(leaf.parts[lane], triangle_in(leaf, lane));
  };
  search_near(tree_,
              {{centre.x(), centre.y(), centre.z()}, {half.x(), half.y(), half.z()}, &reach, allowances, call, &visit});
}

}  // namespace crewfit
