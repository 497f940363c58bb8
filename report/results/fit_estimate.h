#pragma once

#include "analysis/design/estimate.h"
#include "study/fit/fit_run.h"

namespace crewfit {

/// Estimates the trial's results in the study `moved`, compiled to `layout`, without running it. Empty unless the two
/// studies differ only by translations.
std::optional<AccommodationEstimate> estimate_for(const FitRun& run, const Study& moved, const Layout& layout);

/// "Estimate: 71% of women (68 to 75) and 98% of men (97 to 98) pass every check".
std::string estimate_text(const AccommodationEstimate& estimate, const Sampling& sampling);

}  // namespace crewfit
