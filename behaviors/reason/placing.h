#pragma once

#include "behaviors/reason/option_search.h"

namespace crewfit {

// Placing a load. Each function tries places to stand and turns of the load until `rest`, the remaining task, works.

/// Sets the load down at the task's destination, or back where it came from. `rest` is given its new state.
bool choose_set_down(ReasoningJob& job, int progress, const std::function<Failure(const ObjectState&)>& rest);

/// Holds the load out in front of the person who is to receive it.
bool choose_offer(ReasoningJob& job, int progress, const std::function<Failure()>& rest);

/// The load's grasps, at its present place in the world.
Touches touches_of(const MotionSequencer& sequencer, const Load& load);

}  // namespace crewfit
