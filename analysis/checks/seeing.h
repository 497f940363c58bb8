#pragma once

#include "analysis/checks/reach_check.h"

namespace crewfit {

/// Turns the head of a reach that passes to what the check must be seeing. If no posture of that reach has it in view,
/// the result fails instead. `shift` is how far that target has moved with a seat.
void judge_seeing(const Check& check, const ReachEvaluator& evaluator, const Scene& scene, const Vec3& shift,
                  CheckResult& result);

}  // namespace crewfit
