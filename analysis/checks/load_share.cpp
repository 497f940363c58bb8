#include "analysis/checks/load_share.h"

#include "analysis/checks/score_check.h"
#include "analysis/scores/observer.h"

namespace crewfit {
namespace {

Situation with_load_share(Situation situation, double share) {
  for (const Side side : both_sides) {
    situation.outside[arm_on(side)].force *= share;
    situation.outside[arm_on(side)].moment *= share;
  }
  return situation;
}

}  // namespace

std::optional<double> passing_load_share(const World& world, const Timeline& timeline, const Check& check,
                                         const CheckResult& result) {
  if (result.cause != Cause::over_limit || !result.reading || !result.reading->value) return std::nullopt;
  const ScoreMethod method = *check.kind->method;
  // The lifting index is in proportion to the load.
  if (const double index = *result.reading->value; method == ScoreMethod::niosh)
    return index < Lift::max_index - 1 ? std::floor(100 * check.score.limit / index) / 100 : 0.0;
  if (!check.is_of_tasks || method >= ScoreMethod::fatigue) return std::nullopt;

  const Observer observer(world, timeline, check.member);
  const std::vector<TaskOutcome>& outcomes = timeline.rows[check.member].outcomes;
  const Range span =
      check.task ? Range{outcomes[*check.task].start, outcomes[*check.task].end} : Range{0.0, observer.end()};
  int per_cent = 100;
  for (const double time : observer.times()) {
    if (!span.contains(time) || per_cent == 0) continue;
    const Situation situation = observer.at(time);
    const auto fails = [&] {
      const std::array lighter{with_load_share(situation, per_cent / 100.0)};
      return evaluate_score(check, world.crew[check.member].work, lighter).verdict == Verdict::fail;
    };
    while (situation.unseen.empty() && per_cent > 0 && fails()) --per_cent;
  }
  return per_cent / 100.0;
}

}  // namespace crewfit
