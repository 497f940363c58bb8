#include "analysis/seating/mark.h"

namespace crewfit {

Mark mark_of(const CheckResult& result) {
  return {.verdict = result.verdict,
          .cause = result.lost_hold && result.verdict == Verdict::fail ? Cause::too_far : result.cause,
          .is_snagged = !result.unhindered || result.leeway.metres < result.unhindered->metres - 2e-4,
          .part = result.blocking_part,
          .margin = result.margin,
          .leeway = result.leeway,
          .is_length = (!result.reading && result.has_margin) || result.verdict == Verdict::pass,
          .has_margin = result.has_margin,
          .is_marginal = result.is_marginal(),
          .lost_hold = result.lost_hold};
}

}  // namespace crewfit
