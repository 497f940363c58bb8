#pragma once

#include "analysis/checks/check.h"

namespace crewfit {

/// A compact `CheckResult` without the posture, as a fit trial keeps for each person and check.
struct CheckSummary {
  Verdict verdict = Verdict::unsolved;
  Cause cause = Cause::none;
  bool is_obstructed = false;  ///< The target is in range, but the limb is blocked or at a joint limit.
  PartId part = no_part;
  double margin = 0.0;
  LinearMargin linear_margin;
  bool is_length = true;  ///< False if `linear_margin` is only a stand-in, as for a failed score.
  bool has_margin = true;
  bool is_marginal = false;
  std::optional<LimbId> lost_hold;
};

CheckSummary summarise_check(const CheckResult& result);

}  // namespace crewfit
