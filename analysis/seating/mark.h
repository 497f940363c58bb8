#pragma once

#include "analysis/checks/check.h"

namespace crewfit {

/// One check of one person, without the posture.
struct Mark {
  Verdict verdict = Verdict::unsolved;
  Cause cause = Cause::none;
  bool is_snagged = false;  ///< A limb is blocked, or at a limit, though the target is near enough.
  PartId part = no_part;
  double margin = 0.0;
  Leeway leeway;
  bool is_length = true;  ///< Otherwise the leeway only stands for a score.
  bool has_margin = true;
  bool is_marginal = false;
  std::optional<LimbId> lost_hold;
};

Mark mark_of(const CheckResult& result);

}  // namespace crewfit
