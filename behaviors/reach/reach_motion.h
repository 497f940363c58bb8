#pragma once

#include "behaviors/plan/move.h"
#include "behaviors/reach/reach_posture.h"
#include "behaviors/timeline/track.h"

namespace crewfit {

struct Reaching {
  std::vector<Clip> clips;  ///< One after another.
  Aims held;                ///< The new aims, and those of the old that could be kept.
};

/// From a posture in which `held` are held to one that meets `wanted`. The end is solved from the stance, as a check's
/// is, so the two agree.
Planned<Reaching> plan_reach(const Stance& stance, const Room& room, const Posture& from, const Aims& held,
                             const Aims& wanted);
Planned<Reaching> plan_return(const Stance& stance, const Room& room, const Posture& from, const Aims& held);

/// A reach by the arms alone that ends as the track does, on the body that moves in it. The stance is its last posture.
Planned<Reaching> plan_reach_on_the_way(const Stance& stance, const Room& room, const Track& track, double earliest,
                                        const Aims& wanted);

}  // namespace crewfit
