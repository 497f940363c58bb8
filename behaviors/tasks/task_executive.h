#pragma once

#include "behaviors/timeline/timeline.h"
#include "core/base/progress.h"

namespace crewfit {

/// Plans the crew's tasks into a timeline, each behaviour as a parallel transition network. `resting` has the starting
/// postures, and `shown` those that the study poses. After a task that fails, the member goes on to the next.
Timeline simulate_tasks(const World& world, const Frame& resting, const Frame& shown, Progress* progress = nullptr);

}  // namespace crewfit
