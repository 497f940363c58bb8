#pragma once

#include "core/geometry/mesh.h"

namespace crewfit {

/// Whether the mesh is watertight: with coincident vertices merged, each edge is used equally often in each direction.
bool is_closed(const Mesh& mesh);

/// Whether the point is inside a closed mesh with outward normals. It is false for an open mesh, and for one with
/// inward normals, which is taken to be a room.
bool contains(const Mesh& mesh, const Vec3& point);

}  // namespace crewfit
