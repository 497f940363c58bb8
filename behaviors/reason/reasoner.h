#pragma once

#include "behaviors/handle/acts.h"

namespace crewfit {

/// The Object Specific Reasoner (Douville et al. 1996, section 3). For the motions of the task's expanded outline, it
/// lists the hands, sites, grasps and places to stand, orders them by the purpose, and checks and plans each until one
/// works. If none does, it adds nothing to the track.
Failure act_reasoned(MultiAgentPlanner& planner, std::size_t member, const Task& task, double now,
                     Reasoning& reasoning);

}  // namespace crewfit
