#pragma once

#include "world/frame.h"

namespace crewfit {

/// Pelvis on the pan, back on the backrest, head level, feet on whatever is below them or dangling, hands at rest.
/// Legs and arms find room where there is some. The trunk and head never duck.
Figure seated_figure(const Body& body, const PlacedSeat& seat, const Vec2& seat_position, Surroundings surroundings,
                     SittingPosture sitting);

/// The same trunk and head, for far less work. The limbs are left as they hang from someone standing.
Figure seated_trunk(const Body& body, const PlacedSeat& seat, const Vec2& seat_position,
                    const Surroundings& surroundings, SittingPosture sitting);

/// On the console, or else the armrests, or else the lap.
void rest_arms(const Body& body, const PlacedSeat& placed, Surroundings surroundings, Figure& figure);

}  // namespace crewfit
