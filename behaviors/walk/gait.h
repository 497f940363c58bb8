#pragma once

#include "behaviors/timeline/track.h"
#include "behaviors/walk/route.h"

namespace crewfit {

/// How far the gait is held back at one pose of a route.
struct Restraint {
  /// The trunk keeps to the route, with no sway, twist or swing of the arms, and so needs no more room than standing.
  bool is_tight = false;
  double stride_scale = 1.0;  ///< 1 for a full stride, and less for shorter, lower steps.
};

/// Generates a kinematic walk along a route, from standing upright at its start to the same at its end. A foot on the
/// ground only rolls, about its heel or its toes. There is a restraint for each pose of the route. With a terrain, the
/// feet keep to its footholds and clear what is between them.
Clip generate_gait(const Body& body, const Route& route, double ground, std::span<const Restraint> restraints,
                   const Terrain* terrain = nullptr);

}  // namespace crewfit
