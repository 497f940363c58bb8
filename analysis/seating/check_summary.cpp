#include "analysis/seating/check_summary.h"

namespace crewfit {

CheckSummary summarise_check(const CheckResult& result) {
  return {.verdict = result.verdict,
          .cause = result.lost_hold && result.verdict == Verdict::fail ? Cause::too_far : result.cause,
          .is_obstructed = !result.unobstructed || result.linear_margin.metres < result.unobstructed->metres - 2e-4,
          .part = result.blocking_part,
          .margin = result.margin,
          .linear_margin = result.linear_margin,
          .is_length =
              ((!result.reading || result.kind == &clear_kind) && result.has_margin) || result.verdict == Verdict::pass,
          .has_margin = result.has_margin,
          .is_marginal = result.is_marginal(),
          .lost_hold = result.lost_hold};
}

}  // namespace crewfit
