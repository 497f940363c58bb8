#pragma once

#include <memory>
#include <mutex>

#include "core/collision/wide_tree.h"
#include "core/geometry/transform.h"

namespace crewfit {

struct PatchModel;

/// What a `TriangleTree` with any triangles stores. FCL's trees are slow to build and large, so each patch of
/// neighbouring leaves gets its own, when another mesh first comes near it.
struct PatchedTree : WideTree {
  static constexpr std::size_t leaves_per_patch = 16;

  struct Patch {
    Box bounds;
    mutable std::once_flag is_built;
    mutable std::shared_ptr<const PatchModel> model;
  };

  std::vector<Patch> patches;
};

}  // namespace crewfit
