#pragma once

#include "study/fit/fit_run.h"

namespace crewfit {

/// Whether a fix can be searched for: there is a target, and changes that all resolve.
Status can_fix(const Study& study, Assets& assets);

/// Searches for the cheapest changes that meet the target, and for what fewer or more people would cost. It proposes
/// designs from the linearised margins of a sample, and tries each on the run's own people. It does nothing if the
/// target is already met.
Status search_fix(FitRun& run, Assets& assets, Progress* progress = nullptr);

}  // namespace crewfit
