#pragma once

#include "kinematics/skin/skin.h"

namespace crewfit {

/// Spreads the buttocks and thighs to the person's seated breadth and depth, and flattens them and the back against
/// the seat. The points are the skin's, in the root's frame.
void spread_on_seat(const Build& build, const SeatSupport& seat, const Transform& root_from_world,
                    std::span<Vec3f> points);

}  // namespace crewfit
