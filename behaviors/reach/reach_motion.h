#pragma once

#include "behaviors/plan/cell_search.h"
#include "behaviors/plan/move.h"
#include "behaviors/reach/reach_posture.h"
#include "behaviors/timeline/track.h"

namespace crewfit {

struct ReachPlan {
  std::vector<Clip> clips;  ///< One after another.
  Aims held;                ///< The new aims, and the earlier ones that are still held.
};

/// The posture that meets the aims, solved from `start`, with idle arms out of the way and the head as it is in `from`.
PlanResult<Posture> reach_end(const Stance& stance, const Posture& start, const Posture& from, const Aims& aims);

/// Plans between two known postures. Nothing is held at the second.
PlanResult<ReachPlan> plan_between(const Stance& stance, const PlanningScene& environment, const Posture& from,
                                   const Aims& held, const Posture& to, const SearchOptions& options = {});

/// Plans a reach from a posture that holds `held` to one that meets `wanted`. The final posture is solved from the
/// stance, as a check's is, so the two agree.
PlanResult<ReachPlan> plan_reach(const Stance& stance, const PlanningScene& environment, const Posture& from,
                                 const Aims& held, const Aims& wanted, const SearchOptions& options = {});

/// A reach by the arms alone, layered over the track's motion and ending with it. The stance is its last posture.
PlanResult<ReachPlan> plan_reach_on_the_way(const Stance& stance, const PlanningScene& environment, const Track& track,
                                            double earliest, const Aims& wanted);

}  // namespace crewfit
