#pragma once

#include "behaviors/plan/move.h"
#include "behaviors/timeline/track.h"

namespace crewfit {

/// Rolls a seat in with its occupant, from `back` to `in`. The feet skim the floor, and the hands go to their places.
/// `environment` lacks the seat, and `seat` has it alone, rolled in. The caller sets the index in `SeatRoll::seat`.
PlanResult<std::vector<Clip>> plan_rolling(const Body& body, const PlanningScene& environment,
                                           const PlanningScene& seat, const Figure& back, const Figure& in);

}  // namespace crewfit
