#pragma once

#include "behaviors/handle/acts.h"
#include "behaviors/play/captured_sitting.h"

namespace crewfit {

/// Walks to where the capture starts, steps into it and plays it, and then comes to a stand unless `is_last`. A capture
/// that collides with the scene is still played, so that it can be seen, and the task fails.
Failure act_play(MultiAgentPlanner& planner, std::size_t member, const Task& task, bool is_last, double now,
                 PlaybackResult& played);

}  // namespace crewfit
