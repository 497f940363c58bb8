#pragma once

#include "world/frame.h"

namespace crewfit {

/// The seated resting posture: pelvis on the pan, back on the backrest, head level, feet supported or dangling, and
/// hands at rest. Legs and arms avoid obstacles where they can. The trunk and head never duck.
Figure seated_figure(const Body& body, const PlacedSeat& seat, const Vec2& seat_position, Surroundings surroundings,
                     SittingPosture sitting);

/// Only the trunk and head of `seated_figure`, which is far cheaper. The limbs keep their standing angles.
Figure seated_trunk(const Body& body, const PlacedSeat& seat, const Vec2& seat_position,
                    const Surroundings& surroundings, SittingPosture sitting);

/// Rests each hand on the console if it can, or else the armrest, or else the lap.
void rest_arms(const Body& body, const PlacedSeat& placed, Surroundings surroundings, Figure& figure);

}  // namespace crewfit
