#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "analysis/checks/opening.h"
#include "analysis/checks/reach_visibility.h"
#include "analysis/checks/sight_check.h"
#include "analysis/checks/tool_reach.h"
#include "analysis/clearance/gauge.h"
#include "core/io/keys.h"

namespace crewfit {
namespace {

void reach_keys(Keys& keys, CheckSpec& check) {
  if (keys.is_not("reach", Json::Kind::object, check.zone > 0))
    keys["reach"].required().label("Target").target(check.target);
  if (keys.is("reach", Json::Kind::object, check.zone > 0))
    keys["reach"].required().record([&](Keys& zone) {
      zone["zone"].required().whole(check.zone, {1, 3});
      zone["sites"].references(check.sites);
    });
  limb_keys(keys, check);
  keys["harness"].label("Harness", "the person's own").choice(check.conditions.harness, harness_names);
  keys["stretch"].label("The shoulder may stretch").flag(check.conditions.may_stretch);
  keys["seeing"].label("While seeing", "nothing").means("What must be in view meanwhile").target(check.seeing);
  keys["tool"]
      .label("With the tool's tip", "none")
      .means("The site on a tool in the hand that must arrive")
      .target(check.tool);
  keys["swing"]
      .label(check.tool ? "Swing" : "", "as the fastener turns")
      .means("The angle through which the tool is turned")
      .angle(check.swing, {0, 360});
  keys["opening"]
      .means("What the reach goes through. The margin is then how much narrower it could be")
      .record(check.terms.as<OpeningTerms>().opening, opening_keys);
  if (!check.terms.as<OpeningTerms>().opening) check.terms = {};
  keys.expect(!keys.given("swing") || keys.given("tool"), "swing", R"(this needs a "tool")");
  keys.expect(!keys.given("grip") || !keys.given("tool"), "grip", "a tool is held by its handle, so this has no use");
}

CheckResult off_balance(const Stance& stance, const Vec3& target) {
  return {.verdict = Verdict::fail,
          .margin = -1.0,
          .cause = Cause::balance,
          .target = target,
          .posture = stance.figure.posture,
          .linear_margin = {-1.0},
          .has_margin = false};
}

CheckResult evaluate_reach(CheckEvaluator& evaluator, const Check& check, PostureContext& context, CheckDetail detail) {
  const Figure& figure = context.stance.figure;
  const Side other = other_side(side_of(check.limb));
  if (!figure.seat && !is_arm(check.limb) && !figure.foot_supported[other])
    return off_balance(context.stance, check.target.point_for(figure.posture.world_from_root.translation));
  if (detail == CheckDetail::bound && !check.seeing && !check.target.mover)
    if (const auto open = reach_margin_bound(check, context.stance, evaluator.shift_of(check.target));
        open && open->metres > 0)
      return {.verdict = Verdict::pass, .margin = open->metres, .linear_margin = *open, .unobstructed = open};
  const ReachEvaluator& limb = evaluator.evaluator_for(check, context);
  std::vector<CheckResult> stops =
      limb.evaluate_stops(check.target, evaluator.shift_of(check.target),
                          std::max(detail, check.seeing ? CheckDetail::posture : CheckDetail::verdict));
  for (CheckResult& stop : stops)
    if (check.seeing)
      evaluate_reach_visibility(check, limb, evaluator.world().layout->scene, evaluator.shift_of(*check.seeing), stop);
  CheckResult result = worst_stop(stops);
  evaluate_force(check, *evaluator.world().layout, *context.stance.body, result);
  return result;
}

CheckResult evaluate_reach_check(CheckEvaluator& evaluator, const Check& check, CheckDetail detail) {
  PostureContext& context = evaluator.context_of(check);
  const auto reach_in = [&](PostureContext& from) {
    return check.tool ? evaluate_tool_reach(evaluator, check, from.stance)
                      : evaluate_reach(evaluator, check, from, detail);
  };
  const auto reach_from = [&](const Stance& stance) {
    PostureContext other{context.terms, stance};
    return reach_in(other);
  };
  const std::optional<Opening>& opening = check.terms.as<OpeningTerms>().opening;
  CheckResult result = opening && detail >= CheckDetail::whole
                           ? evaluate_opening(*opening, evaluator.member(), check.limb, context.stance, reach_from)
                           : reach_in(context);
  if (detail == CheckDetail::shown && !check.tool && !opening && !result.lost_hold && is_arm(check.limb) &&
      !result.sighting)
    result.posture = evaluator.evaluator_for(check, context).query().looking_at(result.posture, result.target);
  return result;
}

std::string reach_failure_text(const World& world, const CheckResult& result) {
  if (result.has_lost_sight()) return "reached, but what must be seen is " + sight_failure_text(world, result);
  switch (result.cause) {
    case Cause::none:
      return result.verdict == Verdict::unsolved ? "part of the scene is missing" : "";
    case Cause::too_far:
      return "too far";
    case Cause::joint_limit:
      return "a joint is at its limit";
    case Cause::blocked:
      if (result.tool_place && result.blocked_bone == Joint::humanoid_root)
        return "no room for the tool and the hand at " + world.name_of(result.blocking_part);
      if (result.is_in_the_travel)
        return fmt::format("{} moves into the {}", world.name_of(result.blocking_part),
                           spaced(region_of(result.blocked_bone)));
      return fmt::format("{} blocked by {}", spaced(region_of(result.blocked_bone)),
                         world.name_of(result.blocking_part));
    case Cause::balance:
      return result.has_margin ? "too far to keep balance"
                               : "no foot is left to stand on, or there is no level surface to bear on";
    case Cause::strength:
      return result.force ? fmt::format("it needs {:.0f} N, and this grip has an estimated {:.0f} N",
                                        result.force->needed, result.force->available)
                          : "the grip is not strong enough";
    case Cause::over_limit:
      return "past its limit";
    case Cause::out_of_scope:
      return result.reading ? result.reading->note : "outside the method's scope";
    case Cause::task_failed:
      return "a task was not done";
    case Cause::gave_up:
      break;
  }
  return "the solver gave up";
}

std::string reach_detail_text(const World& world, const CheckResult& result, Units units) {
  if (result.least_opening)
    return fmt::format("The least opening for this person is {} wide and {} high.",
                       format_length(result.least_opening->x(), units),
                       format_length(result.least_opening->y(), units));
  if (!result.clearance) return sighting_text(world, result, units);
  return fmt::format("The limb is {} from the nearest thing that it may not touch.",
                     *result.clearance < Gap::widest ? format_length(*result.clearance, units) : "over 2 m");
}

std::string means_text(const Check& check) {
  if (!check.tool && !is_arm(check.limb)) return "";
  if (!check.tool && check.grip == Grip::hand) return ", in a full grip";
  if (!check.tool) return check.grip == Grip::pinch ? ", in a pinch" : ", by a fingertip";
  return ", holding " + check.tool->tip.name +
         (check.tool->swing > 0 ? fmt::format(", swung through {:.0f}°", degrees(check.tool->swing)) : "");
}

void add_reach_results(Json& out, const World& world, const Check& check, const CheckResult& result) {
  out.add("limb", limb_names[index_of(check.limb)]);
  out.add("grip", grip_names[index_of(check.grip)]);
  if (result.least_opening)
    out.add("least_opening", Json::array_of(*result.least_opening, [](double metres) { return rounded(metres, 4); }));
  if (check.tool) out.add("tool", check.tool->tip.name);
  const auto name_of = [&](PartId part) { return world.name_of(part); };
  out.add("may_touch", Json::array_of(result.may_touch, name_of));
  if (result.verdict == Verdict::pass) out.add("mounting", Json::array_of(result.mounting, name_of));
  if (result.force) {
    out.add("force", rounded(result.force->needed, 1));
    out.add("strength", rounded(result.force->available, 1));
  }
}

}  // namespace

constexpr CheckKind reach_kind{.key = "reach",
                               .target = TargetUse::reached,
                               .is_concave = true,
                               .keys = reach_keys,
                               .suggest = [](CheckSpec& check, const std::string& site) { check.name = site; },
                               .evaluate = evaluate_reach_check,
                               .name = [](const Check&, const std::string& target) { return target; },
                               .requirement_text =
                                   [](const Check& check, Units) {
                                     return fmt::format("reached with the {}{}",
                                                        spaced(limb_names[index_of(check.limb)]), means_text(check));
                                   },
                               .failure_text = reach_failure_text,
                               .detail_text = reach_detail_text,
                               .add_results = add_reach_results};

}  // namespace crewfit
