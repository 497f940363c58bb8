#pragma once

#include "analysis/checks/check.h"
#include "analysis/scores/appraisal.h"

namespace crewfit {

/// The person in a check's posture, giving the forces that its controls need. A moving part that starts part of the way
/// along may be pushed either way, and then there are two.
std::vector<Situation> situations_in(const World& world, const Check& check, const Figure& figure,
                                     std::span<const Transform> places);

/// The worst of them.
CheckResult judge_score(const Check& check, const Work& work, std::span<const Situation> situations);

/// For a task that is not done, or a control that is not reached: there is then no figure.
inline double margin_if_undone(const Check& check) { return -std::max(check.score.limit, 1.0); }

/// A check on the member's tasks. One that the method does not apply to is unsolved, and so no pass.
CheckResult judge_tasks(const World& world, const Timeline& timeline, const Check& check, const Appraisal& appraisal);

}  // namespace crewfit
