#pragma once

#include "analysis/checks/check.h"
#include "analysis/scores/appraisal.h"

namespace crewfit {

/// The share of the loads on the hands at which a failed score of tasks would pass, in the same postures. It is 0 if
/// the postures fail with almost no load, and empty if the score is not one that a lighter load is tried for.
std::optional<double> passing_load_share(const World& world, const Timeline& timeline, const Check& check,
                                         const CheckResult& result);

}  // namespace crewfit
