#pragma once

#include "analysis/scores/check_terms.h"
#include "kinematics/skin/skin.h"

namespace crewfit {

/// A palm's breadth of the skin, so that most of a region can be ruled out at once.
struct SkinPatch {
  Joint bone = Joint::humanoid_root;
  std::vector<std::uint32_t> points;
  std::vector<TriangleIndices> triangles;
};

/// The same for everyone.
const std::vector<SkinPatch>& patches_of(BodyRegion region);

}  // namespace crewfit
