#pragma once

#include <functional>

#include "core/geometry/mesh.h"
#include "reach/volume/va_tree.h"

namespace crewfit {

using Paint = std::function<Colour(const Vec3&)>;

/// The volume's surface, by marching tetrahedra: a closed, manifold mesh that is wound outwards.
Mesh surface_of(const VaTree& tree, const Paint& paint);

/// The voxel picture of Rodríguez et al.: a slightly shrunken box for each leaf whose centre is inside.
Mesh boxes_of(const VaTree& tree, const Paint& paint);

}  // namespace crewfit
