#pragma once

#include "analysis/checks/check.h"

namespace crewfit {

/// A head's clearance with the trunk at rest, in the worse of sitting at ease and erect. The limbs have no say in it,
/// so the result's posture has only the trunk seated.
struct HeadRoom {
  CheckResult result;
  SittingPosture sitting = SittingPosture::natural;
};

HeadRoom judge_head_room(const Check& check, const World& world, const Vec2& seat_position,
                         const Surroundings& surroundings, const Skin& skin);

}  // namespace crewfit
