#pragma once

#include "analysis/checks/check.h"
#include "analysis/scores/appraisal.h"

namespace crewfit {

/// The load cases for a check's posture, with the forces that its controls need. There are two if a moving part starts
/// in mid-travel, since it may be pushed either way.
std::vector<Situation> situations_in(const World& world, const Check& check, const Figure& figure,
                                     std::span<const Transform> places);

/// Scores each situation and returns the worst result.
CheckResult evaluate_score(const Check& check, const Work& work, std::span<const Situation> situations);

/// For a failure with no score, because a task failed or a control was not reached. It sorts below those with one.
inline void leave_unscored(const Check& check, CheckResult& result) {
  result.has_margin = false;
  result.margin = -std::max(check.score.limit, 1.0);
}

/// The result of a check over tasks of which one failed. It is unsolved if the planner only gave up.
CheckResult undone(const Check& check, FailureCause cause);

/// Rates the lifts that the check states, for the person in this posture.
CheckResult evaluate_stated_lifts(const CheckEvaluator& evaluator, const Check& check, const Figure& figure);

/// Evaluates a check over the member's tasks. It is unsolved, and so does not pass, if the method does not apply.
CheckResult evaluate_tasks(const World& world, const Timeline& timeline, const Check& check,
                           const Appraisal& appraisal);

}  // namespace crewfit
