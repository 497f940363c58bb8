#pragma once

#include "behaviors/crew/multi_agent_planner.h"

namespace crewfit {

/// Layers the tasks' touch-ups (the user's edits) on the finished timeline. One that would collide or miss a target is
/// left out, and listed in `Timeline::rejected_touch_ups`.
void add_touch_ups(const MultiAgentPlanner& planner, Timeline& timeline);

}  // namespace crewfit
