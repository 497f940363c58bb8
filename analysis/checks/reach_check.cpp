#include "analysis/checks/reach_check.h"

#include "analysis/checks/travel.h"
#include "analysis/clearance/limb_clearance.h"
#include "analysis/clearance/overlaps.h"
#include "kinematics/body/grip_strength.h"
#include "kinematics/ik/posture_constraints.h"
#include "reach/stance/let_go.h"

namespace crewfit {
namespace {

void explain_miss(const PostureSolution& miss, const Stance& stance, CheckResult& result) {
  result.cause = miss.cause;
  if (miss.cause == Cause::gave_up) {
    result.verdict = Verdict::unsolved;
    return;
  }
  result.blocking_part = miss.blocking_part;
  result.blocked_bone = miss.blocked_bone;
  result.blocked_at = miss.blocked_at;
  result.margin = -std::max(miss.shortfall, least_margin);
  // The gradient depends on what blocks the limb: the seat and the body itself move with the seat, the rest does not.
  const Vec3 onwards = miss.miss.normalized();
  const bool is_in_the_seat =
      miss.cause == Cause::blocked && !stance.surroundings.hard().touches({{miss.blocked_at, miss.blocked_at}, 0.1});
  const bool goes_with_body = miss.cause != Cause::blocked || miss.blocking_part == own_body_part || is_in_the_seat;
  result.linear_margin = {result.margin, goes_with_body ? onwards : Vec3::Zero(), -onwards};
}

Vec3 direction_to(const ReachQuery& query, const Vec3& target) {
  const Vec3 line = target - query.origin();
  return line.norm() > 1e-9 ? line.normalized() : Vec3::UnitX();
}

std::optional<LinearMargin> unobstructed_margin(const ReachQuery& query, const Vec3& target) {
  const Vec3 direction = direction_to(query, target);
  const std::optional<double> furthest = query.unobstructed_range(direction);
  if (!furthest) return std::nullopt;
  return LinearMargin{*furthest - (target - query.origin()).norm(), direction, -direction};
}

Stance with_limb_free(Stance stance, LimbId limb) {
  let_go(stance, limb);
  return stance;
}

}  // namespace

ReachEvaluator::ReachEvaluator(const Layout& layout, const Stance& stance, const Skin& skin, LimbId limb, Grip grip)
    : layout_(layout),
      stance_(with_limb_free(stance, limb)),
      skin_(skin),
      limb_(limb),
      grip_(grip),
      query_(stance_, limb, grip) {
  const LimbHold* const hold = stance.figure.hold_of(limb);
  const Girdle& girdle = stance.figure.posture.girdles[side_of(limb)];
  const bool is_stretched = is_arm(limb) && (girdle.protraction != 0 || girdle.elevation != 0);
  if (hold == nullptr || hold->grip != grip || (is_stretched && !stance.may_stretch)) return;
  holding_ = stance.figure.posture;
  held_parts_ = hold->contacts;
}

std::vector<Posture> ReachEvaluator::alternatives(const CheckResult& reached) const {
  const std::vector<AllowedCollision> contacts = allow_any_depth_in(reached.may_touch);
  const Goal goal = query_.goal_at(reached.target, contacts);
  return query_.alternatives({&goal, 1}, reached.posture);
}

CheckResult ReachEvaluator::evaluate_at(const Control& control, const Stop& stop, CheckDetail detail) const {
  const ReachQuery& query = stop.query;
  const Vec3 point = control.point_for(inverse(stop.place) * query.origin());
  CheckResult result{.verdict = Verdict::fail, .target = stop.place * point, .posture = stop.stance.figure.posture};
  const Vec3 direction = direction_to(query, result.target);
  result.unobstructed = unobstructed_margin(query, result.target);

  result.may_touch = operated_parts(control, point, grip_, layout_.scene);
  const std::vector<AllowedCollision> contacts = allow_any_depth_in(result.may_touch);
  Goal goal = query.goal_at(result.target, contacts);
  goal.surface = control.surface_at(stop.place);
  const auto is_met_by = [&](const Posture& posture) {
    // A hand that already grips the part wraps round it, so its grip point is not on the surface.
    return (goal.surface && std::ranges::count(held_parts_, control.parts.front(), &AllowedCollision::part) > 0) ||
           error_of(*stance_.body, goal, pose_of(stance_.body->skeleton, posture)).size() <= goal_tolerance;
  };
  const bool is_held = holding_ && stop.from == nullptr && is_met_by(*holding_);
  // Ask for slightly more clearance than `marginal`, since the capsules only approximate the skin.
  const PostureSolution found =
      query.solve(goal, {.detail = detail == CheckDetail::verdict ? ReachDetail::verdict : ReachDetail::posture,
                         .clearance = marginal + 0.01,
                         .from = is_held ? &*holding_ : stop.from});
  const Body& body = *stop.stance.body;
  result.posture = found.posture;
  result.target =
      pose_of(body.skeleton, found.posture)[end_joint(limb_)] * body.effector(grip_, side_of(limb_)) + found.miss;
  if (control.position) result.target = stop.place * point;
  if (!found.met()) {
    explain_miss(found, stop.stance, result);
    // Give the seat search the shortfall along the ray, which is a smoother measure of the same miss.
    if (found.cause == Cause::too_far && result.unobstructed) {
      result.unobstructed->metres = std::min(result.unobstructed->metres, result.margin);
      result.linear_margin = *result.unobstructed;
    }
    return result;
  }

  result.verdict = Verdict::pass;
  result.linear_margin = result.unobstructed.value_or(LinearMargin{0.0, direction, -direction});
  result.margin = result.linear_margin.metres = std::max(result.linear_margin.metres, least_margin);
  if (detail < CheckDetail::whole) return result;

  const Obstacles scene = stop.stance.surroundings.with_firm_seat().hard();
  result.mounting = mounting_of(result.may_touch, result.target, (result.target - query.origin()).normalized(),
                                layout_.scene, scene, stop.place);
  measure(stop.stance, query, result);
  return result;
}

void ReachEvaluator::measure(const Stance& stance, const ReachQuery& query, CheckResult& pass) const {
  std::vector<PartId> gone = pass.may_touch;
  std::ranges::copy(pass.mounting, std::back_inserter(gone));
  pass.margin = std::max(query.reach_margin(pass.posture, gone), least_margin);
  pass.clearance = limb_clearance(stance, skin_, pass.posture, limb_, gone);
}

void ReachEvaluator::adopt(const Posture& alternative, CheckResult& reached) const {
  reached.posture = alternative;
  if (reached.clearance) measure(stance_, query_, reached);
}

CheckResult ReachEvaluator::evaluate_at_rest(const Control& control, const Vec3& shift, CheckDetail detail) const {
  return evaluate_at(control, {stance_, query_, translation(shift)}, detail);
}

CheckResult ReachEvaluator::evaluate_moved(const Control& control, const Vec3& shift, const Travel& travel,
                                           const CheckResult& before, CheckDetail detail) const {
  const std::vector<Transform> places = places_in(layout_, {.travel = travel});
  const auto has_moved = [&](std::size_t mover) {
    return !places[mover].translation.isZero(1e-9) || !places[mover].rotation.vec().isZero(1e-9);
  };
  Stance moved = stance_;
  Obstacles moving;
  for (std::size_t mover = 0; mover < places.size(); ++mover)
    for (const Obstacles* const obstacles : {&stance_.surroundings.hard(), &stance_.surroundings.seat()})
      for (const Obstacles::PlacedTree& placed : trees_moved(layout_, mover, places[mover], *obstacles)) {
        moved.surroundings.move(placed);
        if (has_moved(mover)) moving.trees.push_back(placed);
      }
  // Drop the holds of other limbs on a part that has moved: they move with it, and do not constrain the reach.
  for (const LimbHold& hold : stance_.figure.holds)
    if (hold.mover && has_moved(*hold.mover))
      std::erase_if(moved.figure.holds, [&](const LimbHold& one) { return one.limb == hold.limb; });
  moved.surroundings.accept_overlaps(*moved.body, moved.pose);

  const ReachQuery query(moved, limb_, grip_);
  const Transform place = translation(shift) * places[*control.mover];
  CheckResult result =
      evaluate_at(control, {moved, query, place, before.verdict == Verdict::pass ? &before.posture : nullptr}, detail);
  result.travel = travel;

  // An arm can make way for a moving control, but the trunk and legs cannot.
  for (const Overlap& overlap : overlaps_beyond_flesh(*stance_.body, skin_, stance_.figure, moving)) {
    const Channels channel = only(channel_of(overlap.bone));
    if ((channel & (both_arms | only(limb_))) != 0 ||
        (result.verdict == Verdict::fail && result.margin < -overlap.excess()))
      continue;
    result = {.verdict = Verdict::fail,
              .margin = -overlap.excess(),
              .cause = Cause::blocked,
              .blocking_part = overlap.part,
              .blocked_bone = overlap.bone,
              .target = result.target,
              .posture = stance_.figure.posture,
              .travel = travel,
              .linear_margin = {-overlap.excess(), overlap.contact_normal, -overlap.contact_normal},
              .unobstructed = result.unobstructed,
              .may_touch = result.may_touch,
              .blocked_at = overlap.point,
              .is_in_the_travel = true};
  }
  return result;
}

std::vector<CheckResult> ReachEvaluator::evaluate_stops(const Control& control, const Vec3& shift,
                                                        CheckDetail detail) const {
  std::vector<CheckResult> results{evaluate_at_rest(control, shift, detail)};
  // The hand stays on the point that it first reached.
  Control held = control;
  held.position = results.front().target - shift;
  for (const Travel& travel : stops_through(layout_, control.mover))
    if (!travel.empty()) results.push_back(evaluate_moved(held, shift, travel, results.front(), detail));
  return results;
}

std::optional<LinearMargin> reach_margin_bound(const Check& check, const Stance& stance, const Vec3& shift) {
  std::vector<Goal> held = stance.held_goals();
  std::erase_if(held, [&](const Goal& goal) { return goal.part == end_of(check.limb); });
  ReachStart start = stance.start_for(check.limb);
  if (is_arm(check.limb)) {
    start.dofs.shoulders = check.conditions.may_stretch;
    Girdle& girdle = start.posture.girdles[side_of(check.limb)];
    girdle.protraction = girdle.elevation = 0.0;
  }
  const ReachQuery query(*stance.body, stance.surroundings, std::move(start), check.limb, check.grip, held);
  return unobstructed_margin(query, check.target.point_for(query.origin() - shift) + shift);
}

CheckResult worst_stop(std::span<const CheckResult> results) {
  // Skip the first result: the stops include the starting position, with its `travel` filled in.
  const std::span<const CheckResult> stops = results.subspan(results.size() > 1 ? 1 : 0);
  CheckResult worst = *std::ranges::min_element(stops, [](const CheckResult& one, const CheckResult& other) {
    return one.is_in_the_travel != other.is_in_the_travel ? one.is_in_the_travel : is_worse(one, other);
  });
  for (const CheckResult& stop : stops) {
    if (stop.unobstructed && (!worst.unobstructed || stop.unobstructed->metres < worst.unobstructed->metres))
      worst.unobstructed = stop.unobstructed;
    if (worst.verdict == Verdict::pass && stop.linear_margin.metres < worst.linear_margin.metres)
      worst.linear_margin = stop.linear_margin;
    if (worst.clearance && stop.clearance) worst.clearance = std::min(*worst.clearance, *stop.clearance);
  }
  return worst;
}

std::optional<ForceNeeded> force_in(const Check& check, const Layout& layout, const Body& body) {
  double needed = check.target.force;
  for (std::optional<std::size_t> mover = check.target.mover; mover; mover = layout.movers[*mover].carrier)
    if (layout.movers[*mover].part) needed = std::max(needed, layout.movers[*mover].part->force);
  return needed == 0 ? std::nullopt : std::optional<ForceNeeded>({needed, grip_strength(body, check.grip)});
}

void evaluate_force(const Check& check, const Layout& layout, const Body& body, CheckResult& result) {
  result.force = force_in(check, layout, body);
  if (!result.force || result.verdict == Verdict::fail || result.force->needed <= result.force->available) return;
  result.verdict = Verdict::fail;
  result.cause = Cause::strength;
  result.has_margin = false;
  result.clearance.reset();
  result.margin = -least_margin;
  result.linear_margin = {result.margin};
}

}  // namespace crewfit
