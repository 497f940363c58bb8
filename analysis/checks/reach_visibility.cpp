#include "analysis/checks/reach_visibility.h"

#include "analysis/checks/sight_check.h"

namespace crewfit {

void evaluate_reach_visibility(const Check& check, const ReachEvaluator& evaluator, const Scene& scene,
                               const Vec3& shift, CheckResult& result) {
  if (result.verdict != Verdict::pass) return;
  const Check look{.target = *check.seeing, .kind = &see_kind};
  Stance reaching = evaluator.stance();
  // Treat the reaching arm as holding a control, so that all of it occludes.
  reaching.figure.holds.push_back({check.limb, check.grip, result.target});
  const auto view_from = [&](const Posture& posture) {
    reaching.figure.posture = posture;
    reaching.pose = pose_of(reaching.body->skeleton, posture);
    return evaluate_vision(look, reaching, scene, shift);
  };
  CheckResult view = view_from(result.posture);
  // People turn the hand or drop the elbow to see past it. Alternatives exist only for the control's starting place.
  if (view.verdict != Verdict::pass && result.travel.empty())
    for (const Posture& other : evaluator.alternatives(result)) {
      CheckResult next = view_from(other);
      if (next.verdict != Verdict::pass) continue;
      evaluator.adopt(other, result);
      view = std::move(next);
      break;
    }

  result.posture = view.posture;
  result.sighting = view.sighting;
  result.line = view.line;
  if (view.verdict == Verdict::pass) return;
  result.verdict = Verdict::fail;
  result.cause = view.cause;
  result.blocking_part = view.blocking_part;
  result.blocked_bone = view.blocked_bone;
  result.blocked_at = view.target;
  result.has_margin = false;
  result.clearance.reset();
  result.linear_margin = view.linear_margin;
  result.margin = view.linear_margin.metres;
}

}  // namespace crewfit
