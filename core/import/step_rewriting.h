#pragma once

#include <functional>

#include "core/geometry/mesh.h"

namespace crewfit {

/// An item of a STEP file that OpenCASCADE would drop.
struct StepItem {
  Mesh mesh;           ///< In its representation's frame and unit.
  std::string unread;  ///< What it is, if it is not triangles.
};

/// Each such item gives its place to a geometric set of one point, at x = 1, whose name is this, the item's number, a
/// colon and the item's own name. OpenCASCADE places, scales and colours that as it would have the item.
constexpr std::string_view step_marker = "crewfit item ";

/// The text of a STEP file as OpenCASCADE can read it whole: with a clean header, markers for what is added to
/// `items`, and the name of each other STEP file that it needs changed to what `relink` gives.
std::string rewrite_step(std::string_view text, std::vector<StepItem>& items,
                         const std::function<std::string(std::string_view)>& relink);

}  // namespace crewfit
