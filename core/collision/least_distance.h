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

/// The shortest line from one set of surfaces to another. It has no length where they cross, and does not exist if
/// either has no triangles.
std::optional<Segment> least_distance(std::span<const ShiftedMesh> from, std::span<const ShiftedMesh> to);

/// One triangle with no extent, so that a point can be measured from.
Mesh point_mesh(const Vec3& point);

}  // namespace crewfit
