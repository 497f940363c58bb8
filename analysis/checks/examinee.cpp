#include "analysis/checks/examinee.h"

#include "analysis/checks/clearance_check.h"
#include "analysis/checks/head_room.h"
#include "analysis/checks/score_check.h"
#include "analysis/checks/seeing.h"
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
          .leeway = {-1.0},
          .has_margin = false};
}

}  // namespace

Examinee::Examinee(const World& world, const Frame& frame, std::size_t member, Stance stance, const Skin& skin)
    : world_(world), frame_(frame), member_(member), skin_(skin) {
  const Member& who = world.crew[member];
  attitudes_.push_back({{who.holding, who.harness, who.sitting}, std::move(stance)});
}

const BodyFit& Examinee::fit() {
  if (!fit_) fit_ = judge_fit(world_, frame_, member_, skin_);
  return *fit_;
}

WorkingTerms Examinee::terms_of(const Check& check) const {
  const Member& who = world_.crew[member_];
  return {holding_in(world_, check), check.conditions.harness.value_or(who.harness),
          check.conditions.sitting.value_or(who.sitting)};
}

Examinee::Attitude& Examinee::attitude_for(const WorkingTerms& terms) {
  const auto sits_alike = [&](const Attitude& known) {
    return known.terms.sitting == terms.sitting && std::ranges::equal(known.terms.holding, terms.holding, are_same);
  };
  for (Attitude& known : attitudes_)
    if (sits_alike(known) && known.terms.harness == terms.harness) return known;
  Stance other = stance();
  // A working posture may lean as far as the harness allows, so a tighter harness needs a new one.
  const bool is_tighter = terms.harness < other.harness && !other.figure.holds.empty();
  if (!sits_alike(attitudes_.front()) || is_tighter) {
    other.figure = working_figure(world_, frame_, member_, terms);
    other.settle_in(other.figure.posture);
  }
  other.harness = terms.harness;
  return attitudes_.emplace_back(Attitude{terms, std::move(other)});
}

/// The lost hold that fails this check, if any. One that the member loses anyway counts only against their fit.
std::optional<LostHold> Examinee::hold_lost_in(const Check& check, const Attitude& attitude) const {
  const bool reaches = check.kind == CheckKind::reach || check.score.reaches;
  for (const LostHold& lost : attitude.stance.figure.lost_holds)
    if (check.holding || (stance().figure.hold_of(lost.limb) != nullptr && (!reaches || lost.limb != check.limb)))
      return lost;
  return std::nullopt;
}

const ReachEvaluator& Examinee::evaluator_for(const Check& check, Attitude& attitude) const {
  attitude.stance.may_stretch = check.conditions.may_stretch;
  return attitude.evaluators
      .try_emplace({check.limb, check.grip, check.conditions.may_stretch}, *world_.layout, attitude.stance, skin_,
                   check.limb, check.grip)
      .first->second;
}

CheckResult Examinee::judge_reach(const Check& check, Attitude& attitude, Judging judging) const {
  const Figure& figure = attitude.stance.figure;
  const Side other = side_of(check.limb) == Side::left ? Side::right : Side::left;
  if (!figure.seat && !is_arm(check.limb) && !figure.foot_supported[other])
    return off_balance(attitude.stance, check.target.point_for(figure.posture.world_from_root.translation));
  if (judging == Judging::bound && !check.seeing && !check.target.mover)
    if (const auto open = leeway_in_the_open(check, attitude.stance, shift_of(check.target)); open && open->metres > 0)
      return {.verdict = Verdict::pass, .margin = open->metres, .leeway = *open, .unhindered = open};
  const ReachEvaluator& evaluator = evaluator_for(check, attitude);
  std::vector<CheckResult> stops = evaluator.judge_stops(
      check.target, shift_of(check.target), std::max(judging, check.seeing ? Judging::posture : Judging::verdict));
  for (CheckResult& stop : stops)
    if (check.seeing) judge_seeing(check, evaluator, world_.layout->scene, shift_of(*check.seeing), stop);
  CheckResult result = worst_stop(stops);
  judge_force(check, *world_.layout, *attitude.stance.body, result);
  return result;
}

CheckResult Examinee::judge_clearance_from(const Check& check, Attitude& attitude) const {
  const Stance& stance = attitude.stance;
  const Member& member = world_.crew[member_];
  const Quat facing =
      member.seat ? world_.layout->seats[*member.seat].world_from_seat.rotation : about_z(member.heading);
  if (!attitude.skin) attitude.skin.emplace(*stance.body, skin_, stance.pose, stance.figure.seat);
  CheckResult resting = judge_clearance(check, stance, *world_.layout, *attitude.skin, facing);
  if (check.clearance.region >= BodyRegion::thighs && stance.figure.knees_dodge) {
    // Knees may part round a stick, but splaying them to avoid something ahead does not count as clearance.
    if (!attitude.knees_ahead) {
      Stance& ahead = attitude.knees_ahead.emplace(stance);
      rest_legs_ahead(*stance.body, stance.surroundings, ahead.figure);
      ahead.pose = pose_of(stance.body->skeleton, ahead.figure.posture);
      attitude.skin_with_knees_ahead.emplace(*stance.body, skin_, ahead.pose, stance.figure.seat);
    }
    CheckResult result =
        judge_clearance(check, *attitude.knees_ahead, *world_.layout, *attitude.skin_with_knees_ahead, facing);
    if (result.margin < resting.margin && result.leeway.by_body.dot(facing * Vec3::UnitX()) < -0.8) return result;
  }
  return resting;
}

/// Takes the worse of the working and resting postures, since leaning to a far control must not gain clearance. The
/// head is tested both erect and relaxed, since people sit both ways.
CheckResult Examinee::judge_clearance_without_ducking(const Check& check, Attitude& attitude, Judging judging) {
  const Stance& own = stance();
  CheckResult working = judge_clearance_from(check, attitude);
  if (!own.figure.seat || check.clearance.region >= BodyRegion::elbows) return working;
  if (check.clearance.region == BodyRegion::head) {
    auto [resting, sitting] = judge_head_room(check, world_, own.figure.seat_position, own.surroundings, skin_);
    if (!is_worse(resting, working)) return working;
    if (judging == Judging::shown) resting.posture = attitude_for({{}, own.harness, sitting}).stance.figure.posture;
    return resting;
  }
  if (std::ranges::none_of(attitude.terms.holding, is_arm, &HeldLimb::limb)) return working;
  CheckResult resting = judge_clearance_from(check, attitude_for({{}, own.harness, attitude.terms.sitting}));
  return is_worse(resting, working) ? resting : working;
}

CheckResult Examinee::judge_score_reaching(const Check& check, Attitude& attitude) const {
  const Layout& layout = *world_.layout;
  const ReachEvaluator& evaluator = evaluator_for(check, attitude);
  const std::vector<CheckResult> stops = evaluator.judge_stops(check.target, shift_of(check.target), Judging::posture);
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
    CheckResult result =
        judge_score(check, world_.crew[member_].work, situations_in(world_, check, figure, places_in(layout, reached)));
    result.target = reached.target;
    result.travel = reached.travel;
    if (!worst || is_worse(result, *worst)) worst = std::move(result);
  }
  // Pass on the reach's margin, so that the seat search also keeps the control in reach.
  worst->unhindered = reach.unhindered;
  if (worst->verdict == Verdict::pass) worst->leeway = reach.leeway;
  return *worst;
}

CheckResult Examinee::judge_score_from(const Check& check, Attitude& attitude) const {
  const Member& who = world_.crew[member_];
  if (check.is_of_tasks) return {};
  if (const std::optional<LostHold> lost = hold_lost_in(check, attitude))
    return hold_result(lost, attitude.stance.figure.posture);
  if (check.score.reaches) return judge_score_reaching(check, attitude);
  Figure figure = attitude.stance.figure;
  if (!check.holding && who.is_posed()) figure.posture = Poser(attitude.stance, who.posture, who.pins).held();
  return judge_score(check, who.work, situations_in(world_, check, figure, {}));
}

CheckResult Examinee::judge(const Check& check, Judging judging) {
  if (check.is_fit) return as_result(fit(), stance().figure.posture);
  Attitude& attitude = attitude_for(terms_of(check));
  if (is_scored(check.kind)) {
    CheckResult result = judge_score_from(check, attitude);
    result.kind = check.kind;
    if (result.lost_hold && result.verdict == Verdict::fail) result.margin = margin_if_undone(check);
    return result;
  }
  if (const std::optional<LostHold> lost = hold_lost_in(check, attitude)) {
    // A vision check reads the miss in metres as radians: the angle that it subtends at one metre.
    CheckResult result = hold_result(lost, attitude.stance.figure.posture);
    result.kind = check.kind;
    return result;
  }
  if (check.kind == CheckKind::reach) return judge_reach(check, attitude, judging);
  CheckResult result = check.kind == CheckKind::clear
                           ? judge_clearance_without_ducking(check, attitude, judging)
                           : judge_vision(check, attitude.stance, world_.layout->scene, shift_of(check.target));
  result.kind = check.kind;
  result.unhindered = result.leeway;
  return result;
}

CheckResult Examinee::judge_for_show(const Check& check) {
  CheckResult result = judge(check, Judging::shown);
  Attitude& attitude = attitude_for(terms_of(check));
  if (result.lost_hold) return result;
  if (check.kind == CheckKind::reach && is_arm(check.limb) && !result.sighting)
    result.posture = evaluator_for(check, attitude).query().looking_at(result.posture, result.target);
  if (check.kind == CheckKind::see && !result.sighting->share)
    result.sighting->share = share_seen(check, attitude.stance, world_.layout->scene, shift_of(check.target), result);
  return result;
}

}  // namespace crewfit
