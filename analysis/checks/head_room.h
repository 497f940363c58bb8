#pragma once

#include "analysis/checks/check.h"

namespace crewfit {

/// Head clearance with the trunk at rest, in the worse of relaxed and erect sitting. The limbs do not affect it, so
/// only the trunk is seated in the result's posture.
struct HeadRoom {
  CheckResult result;
  SittingPosture sitting = SittingPosture::natural;
};

HeadRoom evaluate_head_room(const Check& check, const World& world, const Vec2& seat_position,
                            const Surroundings& surroundings, const Skin& skin);

}  // namespace crewfit
