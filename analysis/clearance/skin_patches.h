#pragma once

#include "analysis/clearance/body_region.h"
#include "kinematics/skin/skin.h"

namespace crewfit {

/// A palm-sized piece of the skin, so that a distance query can cull most of a region at once.
struct SkinPatch {
  Joint bone = Joint::humanoid_root;
  std::vector<std::uint32_t> points;
  std::vector<TriangleIndices> triangles;
};

/// A region's patches. The skin's topology is fixed, so they are the same for everyone.
const std::vector<SkinPatch>& patches_of(BodyRegion region);

}  // namespace crewfit
