#include "analysis/reach_check.h"

#include "behaviors/reach/reach.h"

namespace crewfit {

CheckResult judge_reach(const ReachCheck& check, const Stance& stance, const Scene& scene, const Vec3& shift) {
  const Reacher reacher(stance, check.limb, check.grip);
  const Vec3 unshifted = check.target.point_for(reacher.origin() - shift);
  std::vector<Allowance> contacts;
  for (const PartId part : parts_worked(check.target, unshifted, check.grip, scene))
    contacts.push_back({part, any_depth});

  const Vec3 target = unshifted + shift;
  const double distance = (target - reacher.origin()).norm();
  const Vec3 direction = distance > 1e-9 ? Vec3((target - reacher.origin()) / distance) : Vec3::UnitX();
  const PostureSolution attempt = reacher.reach(target, contacts);
  CheckResult result{.verdict = Verdict::fail,
                     .cause = attempt.cause,
                     .blocking_part = attempt.blocking_part,
                     .blocked_bone = attempt.blocked_bone,
                     .target = target,
                     .posture = attempt.posture};

  if (attempt.met()) {
    // A pass is only ever given for a whole, clear posture in hand, and never for one that rounding let through.
    result.margin = *reacher.furthest(direction, distance) - distance;
    result.verdict = result.margin > 1e-4 ? Verdict::pass : Verdict::fail;
    if (result.verdict == Verdict::pass) return result;
    result.margin = std::min(result.margin, -1e-4);
    result.cause = Cause::too_far;
    return result;
  }

  const std::optional<double> furthest = reacher.furthest(direction);
  if (furthest && *furthest < distance) {
    result.margin = std::min(*furthest - distance, -1e-4);
    const Limb limb = limb_of(stance.body->skeleton, check.limb);
    const bool is_stretched = *furthest > limb.upper + limb.lower;
    if (attempt.cause == Cause::gave_up || (attempt.cause == Cause::joint_limit && is_stretched))
      result.cause = Cause::too_far;
    return result;
  }
  result.margin = -std::max(attempt.shortfall, touch_tolerance);
  if (!furthest && distance > stance.body->dimensions["stature"]) result.cause = Cause::too_far;
  // Too far here, yet reachable further out: the two searches disagree, and that is not the person's failure.
  const bool contradicts = attempt.cause == Cause::too_far && furthest && *furthest > distance + 0.01;
  if (attempt.cause == Cause::gave_up || contradicts)
    return {.cause = Cause::gave_up, .target = target, .posture = attempt.posture};
  return result;
}

void polish_posture(const ReachCheck& check, const Stance& stance, CheckResult& result) {
  const Reacher reacher(stance, check.limb, check.grip);
  if (result.cause == Cause::too_far) {
    const Vec3 direction = (result.target - reacher.origin()).normalized();
    const PostureSolution stretched = reacher.reach(result.target + direction * (result.margin - 0.002), {});
    if (stretched.met()) result.posture = stretched.posture;
  }
  result.posture = reacher.finished(result.posture, result.target);
}

}  // namespace crewfit
