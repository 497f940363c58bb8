#pragma once

#include "behaviors/timeline/track.h"
#include "behaviors/walk/route.h"

namespace crewfit {

/// Steps along a route, from the upright posture at its start to that at its end. A foot on the ground only rolls,
/// about its heel or its toes. At each station, `boldness` is 1 for a free stride, and less for shorter, lower steps in
/// a tight place.
Clip walk_along(const Body& body, const Route& route, double ground, std::span<const double> boldness);

}  // namespace crewfit
