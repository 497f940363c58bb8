#pragma once

#include <functional>

#include "core/geometry/mesh.h"

namespace crewfit {

/// An item of a STEP file that OpenCASCADE would drop.
struct StepItem {
  Mesh mesh;           ///< In its representation's frame and unit.
  std::string unread;  ///< Describes the item if it is not triangles.
};

/// Each such item is replaced by a marker: a geometric set of one point at x = 1, named with this prefix, the item's
/// index, a colon and the item's name. OpenCASCADE then places, scales and colours the marker in the item's stead.
constexpr std::string_view step_marker = "crewfit item ";

/// Rewrites a STEP file so that OpenCASCADE drops nothing. The header is replaced, unreadable items move to `items` and
/// leave markers, and the names of referenced STEP files are mapped through `relink`.
std::string rewrite_step(std::string_view text, std::vector<StepItem>& items,
                         const std::function<std::string(std::string_view)>& relink);

}  // namespace crewfit
