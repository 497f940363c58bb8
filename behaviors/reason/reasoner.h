#pragma once

#include "behaviors/crew/acts.h"

namespace crewfit {

/// The Object Specific Reasoner (Douville et al. 1996, section 3). The task's outline has been expanded already. For
/// its motions this lists the hands, sites, grasps and places to stand, orders them by the purpose, checks each against
/// the person and plans it, until one works. Like any act, it adds nothing to the track if none does.
Failure act_reasoned(Company& company, std::size_t member, const Task& task, double now, Reasoning& reasoning);

}  // namespace crewfit
