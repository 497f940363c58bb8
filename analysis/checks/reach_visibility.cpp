#include "analysis/checks/reach_visibility.h"

#include "analysis/checks/sight_check.h"

namespace crewfit {

CheckResult view_while_reaching(const Check& check, Stance stance, const Posture& posture, const Scene& scene,
                                const Vec3& shift) {
  stance.figure.posture = posture;
  stance.pose = pose_of(stance.body->skeleton, posture);
  // Treat the reaching arm as holding a control, so that all of it occludes.
  stance.figure.holds.push_back(
      {check.limb, check.grip,
       stance.pose[end_joint(check.limb)] * stance.body->effector(check.grip, side_of(check.limb))});
  Control watched = *check.seeing;
  // A hand covers most of the control that it works, so a glimpse of that control is enough.
  if (watched.surface && watched.name == check.target.name) {
    watched.position = watched.point_for(point_between_eyes(stance.pose) - shift);
    watched.surface.reset();
  }
  return evaluate_vision({.target = std::move(watched), .kind = &see_kind}, stance, scene, shift);
}

void evaluate_reach_visibility(const Check& check, const ReachEvaluator& evaluator, const Scene& scene,
                               const Vec3& shift, CheckResult& result) {
  if (result.verdict != Verdict::pass) return;
  const auto view_from = [&](const Posture& posture) {
    return view_while_reaching(check, evaluator.stance(), posture, scene, shift);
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
  add_view(view, result);
}

void add_view(const CheckResult& view, CheckResult& result) {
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
