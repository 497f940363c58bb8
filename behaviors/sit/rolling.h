#pragma once

#include "behaviors/plan/move.h"
#include "behaviors/timeline/track.h"

namespace crewfit {

/// Rolls a seat in with its sitter, from `back` to `in`. The feet skim the floor, and the hands go to their places.
/// `room` lacks the seat. `seat` has it alone, rolled in. The clips' rolls are left for the caller to name.
Planned<std::vector<Clip>> plan_rolling(const Body& body, const Room& room, const Room& seat, const Figure& back,
                                        const Figure& in);

}  // namespace crewfit
