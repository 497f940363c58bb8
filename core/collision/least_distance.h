#pragma once

#include <optional>
#include <span>

#include "core/geometry/mesh.h"
#include "core/geometry/shapes.h"

namespace crewfit {

struct ShiftedMesh {
  const Mesh* mesh;
  Vec3 shift = Vec3::Zero();
};

/// The shortest segment between two sets of meshes. Its length is zero if they intersect. Empty if either set has no
/// triangles.
std::optional<Segment> least_distance(std::span<const ShiftedMesh> from, std::span<const ShiftedMesh> to);

/// A mesh of one degenerate triangle, for measuring from a point.
Mesh point_mesh(const Vec3& point);

}  // namespace crewfit
