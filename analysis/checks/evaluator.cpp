#include "analysis/checks/evaluator.h"

#include "analysis/checks/clearance_check.h"
#include "analysis/checks/head_room.h"
#include "analysis/checks/reach_visibility.h"
#include "analysis/checks/score_check.h"
#include "analysis/checks/sight_check.h"
#include "analysis/checks/travel.h"
#include "reach/pose/poser.h"
#include "reach/stance/resting_legs.h"

namespace crewfit {
namespace {

bool are_same(const HeldLimb& one, const HeldLimb& other) {
  return one.limb == other.limb && one.grip == other.grip && one.target.name == other.target.name &&
         one.target.position == other.target.position;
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

}  // namespace

CheckEvaluator::CheckEvaluator(const World& world, const Frame& frame, std::size_t member, Stance stance,
                               const Skin& skin)
    : world_(world), frame_(frame), member_(member), skin_(skin) {
  const Member& who = world.crew[member];
  contexts_.push_back({{who.holding, who.harness, who.sitting}, std::move(stance)});
}

const BodyFit& CheckEvaluator::fit() {
  if (!fit_) fit_ = evaluate_fit(world_, frame_, member_, skin_);
  return *fit_;
}

WorkingTerms CheckEvaluator::terms_of(const Check& check) const {
  const Member& who = world_.crew[member_];
  return {holding_in(world_, check), check.conditions.harness.value_or(who.harness),
          check.conditions.sitting.value_or(who.sitting)};
}

CheckEvaluator::PostureContext& CheckEvaluator::context_for(const WorkingTerms& terms) {
  const auto sits_alike = [&](const PostureContext& known) {
    return known.terms.sitting == terms.sitting && std::ranges::equal(known.terms.holding, terms.holding, are_same);
  };
  for (PostureContext& known : contexts_)
    if (sits_alike(known) && known.terms.harness == terms.harness) return known;
  Stance other = stance();
  // A working posture may lean as far as the harness allows, so a tighter harness needs a new one.
  const bool is_tighter = terms.harness < other.harness && !other.figure.holds.empty();
  if (!sits_alike(contexts_.front()) || is_tighter) {
    other.figure = working_figure(world_, frame_, member_, terms);
    other.adopt_posture(other.figure.posture);
  }
  other.harness = terms.harness;
  return contexts_.emplace_back(PostureContext{terms, std::move(other)});
}

/// The lost hold that fails this check, if any. One that the member loses anyway counts only against their fit.
std::optional<LostHold> CheckEvaluator::hold_lost_in(const Check& check, const PostureContext& context) const {
  const bool reaches = check.kind == CheckKind::reach || check.score.reaches;
  for (const LostHold& lost : context.stance.figure.lost_holds)
    if (check.holding || (stance().figure.hold_of(lost.limb) != nullptr && (!reaches || lost.limb != check.limb)))
      return lost;
  return std::nullopt;
}

const ReachEvaluator& CheckEvaluator::evaluator_for(const Check& check, PostureContext& context) const {
  context.stance.may_stretch = check.conditions.may_stretch;
  return context.evaluators
      .try_emplace({check.limb, check.grip, check.conditions.may_stretch}, *world_.layout, context.stance, skin_,
                   check.limb, check.grip)
      .first->second;
}

CheckResult CheckEvaluator::evaluate_reach(const Check& check, PostureContext& context, CheckDetail detail) const {
  const Figure& figure = context.stance.figure;
  const Side other = side_of(check.limb) == Side::left ? Side::right : Side::left;
  if (!figure.seat && !is_arm(check.limb) && !figure.foot_supported[other])
    return off_balance(context.stance, check.target.point_for(figure.posture.world_from_root.translation));
  if (detail == CheckDetail::bound && !check.seeing && !check.target.mover)
    if (const auto open = reach_margin_bound(check, context.stance, shift_of(check.target)); open && open->metres > 0)
      return {.verdict = Verdict::pass, .margin = open->metres, .linear_margin = *open, .unobstructed = open};
  const ReachEvaluator& evaluator = evaluator_for(check, context);
  std::vector<CheckResult> stops =
      evaluator.evaluate_stops(check.target, shift_of(check.target),
                               std::max(detail, check.seeing ? CheckDetail::posture : CheckDetail::verdict));
  for (CheckResult& stop : stops)
    if (check.seeing) evaluate_reach_visibility(check, evaluator, world_.layout->scene, shift_of(*check.seeing), stop);
  CheckResult result = worst_stop(stops);
  evaluate_force(check, *world_.layout, *context.stance.body, result);
  return result;
}

CheckResult CheckEvaluator::evaluate_clearance_from(const Check& check, PostureContext& context) const {
  const Stance& stance = context.stance;
  const Member& member = world_.crew[member_];
  const Quat facing =
      member.seat ? world_.layout->seats[*member.seat].world_from_seat.rotation : about_z(member.heading);
  if (!context.skin) context.skin.emplace(*stance.body, skin_, stance.pose, stance.figure.seat);
  CheckResult resting = evaluate_clearance(check, stance, *world_.layout, *context.skin, facing);
  if (check.clearance.region >= BodyRegion::thighs && stance.figure.knees_are_deflected) {
    // Knees may part round a stick, but splaying them to avoid something ahead does not count as clearance.
    if (!context.knees_ahead) {
      Stance& ahead = context.knees_ahead.emplace(stance);
      rest_legs_ahead(*stance.body, stance.surroundings, ahead.figure);
      ahead.pose = pose_of(stance.body->skeleton, ahead.figure.posture);
      context.skin_with_knees_ahead.emplace(*stance.body, skin_, ahead.pose, stance.figure.seat);
    }
    CheckResult result =
        evaluate_clearance(check, *context.knees_ahead, *world_.layout, *context.skin_with_knees_ahead, facing);
    if (result.margin < resting.margin && result.linear_margin.body_gradient.dot(facing * Vec3::UnitX()) < -0.8)
      return result;
  }
  return resting;
}

/// Takes the worse of the working and resting postures, since leaning to a far control must not gain clearance. The
/// head is tested both erect and relaxed, since people sit both ways.
CheckResult CheckEvaluator::evaluate_clearance_without_ducking(const Check& check, PostureContext& context,
                                                               CheckDetail detail) {
  const Stance& own = stance();
  CheckResult working = evaluate_clearance_from(check, context);
  if (!own.figure.seat || check.clearance.region >= BodyRegion::elbows) return working;
  if (check.clearance.region == BodyRegion::head) {
    auto [resting, sitting] = evaluate_head_room(check, world_, own.figure.seat_position, own.surroundings, skin_);
    if (!is_worse(resting, working)) return working;
    if (detail == CheckDetail::shown) resting.posture = context_for({{}, own.harness, sitting}).stance.figure.posture;
    return resting;
  }
  if (std::ranges::none_of(context.terms.holding, is_arm, &HeldLimb::limb)) return working;
  CheckResult resting = evaluate_clearance_from(check, context_for({{}, own.harness, context.terms.sitting}));
  return is_worse(resting, working) ? resting : working;
}

CheckResult CheckEvaluator::evaluate_score_reaching(const Check& check, PostureContext& context) const {
  const Layout& layout = *world_.layout;
  const ReachEvaluator& evaluator = evaluator_for(check, context);
  const std::vector<CheckResult> stops =
      evaluator.evaluate_stops(check.target, shift_of(check.target), CheckDetail::posture);
  CheckResult reach = worst_stop(stops);
  if (reach.verdict != Verdict::pass) {
    reach.lost_hold = check.limb;
    return reach;
  }
  std::optional<CheckResult> worst;
  for (const CheckResult& reached : std::span(stops).subspan(stops.size() > 1 ? 1 : 0)) {
    Figure figure = evaluator.stance().figure;
    figure.posture =
        is_arm(check.limb) ? evaluator.query().looking_at(reached.posture, reached.target) : reached.posture;
    CheckResult result = evaluate_score(check, world_.crew[member_].work,
                                        situations_in(world_, check, figure, places_in(layout, reached)));
    result.target = reached.target;
    result.travel = reached.travel;
    if (!worst || is_worse(result, *worst)) worst = std::move(result);
  }
  // Pass on the reach's margin, so that the seat search also keeps the control in reach.
  worst->unobstructed = reach.unobstructed;
  if (worst->verdict == Verdict::pass) worst->linear_margin = reach.linear_margin;
  return *worst;
}

CheckResult CheckEvaluator::evaluate_score_from(const Check& check, PostureContext& context) const {
  const Member& who = world_.crew[member_];
  if (check.is_of_tasks) return {};
  if (const std::optional<LostHold> lost = hold_lost_in(check, context))
    return hold_result(lost, context.stance.figure.posture);
  if (check.score.reaches) return evaluate_score_reaching(check, context);
  Figure figure = context.stance.figure;
  if (!check.holding && who.is_posed()) figure.posture = Poser(context.stance, who.posture, who.pins).held();
  return evaluate_score(check, who.work, situations_in(world_, check, figure, {}));
}

CheckResult CheckEvaluator::evaluate(const Check& check, CheckDetail detail) {
  if (check.is_fit) return as_result(fit(), stance().figure.posture);
  PostureContext& context = context_for(terms_of(check));
  if (is_scored(check.kind)) {
    CheckResult result = evaluate_score_from(check, context);
    result.kind = check.kind;
    if (result.lost_hold && result.verdict == Verdict::fail) result.margin = margin_if_not_done(check);
    return result;
  }
  if (const std::optional<LostHold> lost = hold_lost_in(check, context)) {
    // A vision check reads the miss in metres as radians: the angle that it subtends at one metre.
    CheckResult result = hold_result(lost, context.stance.figure.posture);
    result.kind = check.kind;
    return result;
  }
  if (check.kind == CheckKind::reach) return evaluate_reach(check, context, detail);
  CheckResult result = check.kind == CheckKind::clear
                           ? evaluate_clearance_without_ducking(check, context, detail)
                           : evaluate_vision(check, context.stance, world_.layout->scene, shift_of(check.target));
  result.kind = check.kind;
  result.unobstructed = result.linear_margin;
  return result;
}

CheckResult CheckEvaluator::evaluate_for_display(const Check& check) {
  CheckResult result = evaluate(check, CheckDetail::shown);
  PostureContext& context = context_for(terms_of(check));
  if (result.lost_hold) return result;
  if (check.kind == CheckKind::reach && is_arm(check.limb) && !result.sighting)
    result.posture = evaluator_for(check, context).query().looking_at(result.posture, result.target);
  if (check.kind == CheckKind::see && !result.sighting->share)
    result.sighting->share = share_seen(check, context.stance, world_.layout->scene, shift_of(check.target), result);
  return result;
}

}  // namespace crewfit
