#pragma once

#include "world/frame.h"

namespace crewfit {

/// A member's skin in this figure, as an obstacle to others. An idle forearm and hand are left out, since they would
/// be moved away.
Obstacles::LazyTree neighbour_skin(const World& world, std::size_t member, const Figure& figure, const Pose& pose);

}  // namespace crewfit
