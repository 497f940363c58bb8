#pragma once

#include <functional>

#include "core/collision/triangle_tree.h"

namespace crewfit {

/// The boundary between visible and occluded directions that is nearest to a line of sight.
struct OcclusionEdge {
  double angle = 0.0;              ///< Radians from the line; negative if the line is occluded.
  Vec3 to_visible = Vec3::Zero();  ///< Normal to the line, towards the visible side. Zero if no edge.
  std::optional<SurfaceHit> of;    ///< The occluder.
};

/// Gives the occluder in a direction, if there is one.
using View = std::function<std::optional<SurfaceHit>(const Vec3&)>;

/// The nearest edge within `widest` radians of `line`, searching towards each of `ways` or, by default, all round. The
/// line itself is tested exactly. Round it the view is sampled and bisected, so a thin wire may be missed.
OcclusionEdge nearest_edge(const View& view, const Vec3& line, double widest, std::span<const Vec3> ways = {});

}  // namespace crewfit
