#pragma once

#include "kinematics/skin/skin.h"

namespace crewfit {

/// Whether a seat can press on this bone's skin, and the vertices of all such bones.
bool meets_the_seat(Joint bone);
std::span<const std::uint32_t> points_on_a_seat();

/// Spreads the buttocks and thighs to the person's seated breadth and depth, and flattens them and the back against
/// the seat. The points are the skin's, in the root's frame. Only those on a seat are read.
void spread_on_seat(const Build& build, const SeatSupport& seat, const Transform& root_from_world,
                    std::span<Vec3f> points);

}  // namespace crewfit
