#include "analysis/examinee.h"

#include "analysis/clearance/clearance_check.h"
#include "analysis/reach_check.h"
#include "analysis/scores/score_check.h"
#include "analysis/vision/sight_check.h"
#include "behaviors/pose/poser.h"
#include "behaviors/sit/resting_legs.h"

namespace crewfit {
namespace {

bool are_same(const HeldLimb& one, const HeldLimb& other) {
  return one.limb == other.limb && one.grip == other.grip && one.target.name == other.target.name &&
         one.target.position == other.target.position;
}

}  // namespace

Examinee::Examinee(const World& world, const Frame& frame, std::size_t member, Stance stance, const Skin* skin)
    : world_(world), frame_(frame), member_(member), skin_(skin) {
  attitudes_.push_back({.stance = std::move(stance)});
}

void Examinee::take_hold(const HeldLimb& held, Attitude& attitude) const {
  Stance& stance = attitude.stance;
  const Scene& scene = world_.layout->scene;
  const Vec3 shift = shift_of(held.target);
  CheckResult result = judge_reach({.limb = held.limb, .grip = held.grip, .target = held.target}, stance, scene, shift,
                                   {.held = is_arm(held.limb) ? attitude.hands : std::span<const Goal>()});
  if (result.verdict != Verdict::pass) {
    result.lost_hold = held.limb;
    attitude.failure = std::move(result);
    return;
  }
  stance.figure.posture = result.posture;
  stance.pose = pose_of(stance.body->skeleton, result.posture);
  if (!is_arm(held.limb)) {
    stance.figure.foot_supported[side_of(held.limb)] = false;
    stance.figure.knees_dodge = false;
    return;
  }
  std::vector<Allowance>& contacts = attitude.contacts[held.limb];
  for (const PartId part : parts_worked(held.target, result.target - shift, held.grip, scene))
    contacts.push_back({part, any_depth});
  attitude.hands.push_back(
      {.part = end_of(held.limb), .place = Locus{result.target}, .grip = held.grip, .contacts = contacts});
}

Examinee::Attitude& Examinee::attitude_for(const Check& check) {
  for (Attitude& known : attitudes_)
    if (std::ranges::equal(known.held, check.held, are_same)) return known;
  attitudes_.push_back({check.held, stance()});
  Attitude& attitude = attitudes_.back();
  // Feet first, so that the arms go round where the legs really are.
  for (const bool arms : {false, true})
    for (const HeldLimb& held : check.held)
      if (is_arm(held.limb) == arms && !attitude.failure) take_hold(held, attitude);
  return attitude;
}

CheckResult Examinee::judge_reach_from(const Check& check, const Attitude& attitude, bool is_rough,
                                       const CheckResult* rough) const {
  // A seated leg moves nothing that carries a hand.
  const bool keeps_hands = is_arm(check.limb) || !attitude.stance.figure.seat;
  return judge_reach(check, attitude.stance, *world_.layout, shift_of(check.target),
                     {keeps_hands ? attitude.hands : std::span<const Goal>(), is_rough, rough});
}

CheckResult Examinee::judge_clearance_from(const Check& check, Attitude& attitude) const {
  const Stance& stance = attitude.stance;
  const Member& member = world_.crew[member_];
  const Quat facing =
      member.seat ? world_.layout->seats[*member.seat].world_from_seat.rotation : about_z(member.heading);
  if (attitude.skin.empty()) attitude.skin = pose_points(*stance.body, *skin_, stance.pose, stance.figure.seat);
  CheckResult resting = judge_clearance(check, stance, *world_.layout, attitude.skin, facing);
  if (check.clearance.region >= BodyRegion::thighs && stance.figure.knees_dodge) {
    // Knees may part round a stick. To splay them against what is ahead is not to have room.
    if (!attitude.knees_ahead) {
      Stance& ahead = attitude.knees_ahead.emplace(stance);
      rest_legs_ahead(*stance.body, stance.surroundings, ahead.figure);
      ahead.pose = pose_of(stance.body->skeleton, ahead.figure.posture);
      attitude.skin_with_knees_ahead = pose_points(*stance.body, *skin_, ahead.pose, stance.figure.seat);
    }
    CheckResult result =
        judge_clearance(check, *attitude.knees_ahead, *world_.layout, attitude.skin_with_knees_ahead, facing);
    if (result.margin < resting.margin && result.leeway.by_body.dot(facing * Vec3::UnitX()) < -0.8) return result;
  }
  return resting;
}

/// A hand on a far control leans the trunk, which must not win the head room that it lacks at rest.
CheckResult Examinee::judge_clearance_without_ducking(const Check& check, Attitude& attitude) {
  CheckResult holding = judge_clearance_from(check, attitude);
  if (attitude.hands.empty() || !stance().figure.seat || check.clearance.region >= BodyRegion::elbows) return holding;
  CheckResult resting = judge_clearance_from(check, attitudes_.front());
  return is_worse(resting, holding) ? resting : holding;
}

CheckResult Examinee::judge_score_reaching(const Check& check, const Attitude& attitude) const {
  const Layout& layout = *world_.layout;
  const Stance& stance = attitude.stance;
  CheckResult reach = judge_reach_from(check, attitude, false, nullptr);
  if (reach.verdict != Verdict::pass) {
    reach.lost_hold = check.limb;
    return reach;
  }
  std::optional<CheckResult> worst;
  const auto score_in = [&](CheckResult reached) {
    polish_posture(check, stance, reached, attitude.hands);
    Figure figure = stance.figure;
    figure.posture = reached.posture;
    CheckResult result =
        judge_score(check, world_.crew[member_].work, situations_in(world_, check, figure, places_in(layout, reached)));
    result.target = reached.target;
    result.travel = reached.travel;
    if (!worst || is_worse(result, *worst)) worst = std::move(result);
  };
  score_in(reach);
  for (const Travel& travel : stops_through(layout, check.target.mover))
    if (!travel.empty())
      if (const CheckResult there =
              judge_reach_at(check, stance, layout, shift_of(check.target), travel, {attitude.hands});
          there.verdict == Verdict::pass)
        score_in(there);
  // The seat search is to keep the control in reach too.
  worst->unhindered = reach.unhindered;
  if (worst->verdict == Verdict::pass) worst->leeway = reach.leeway;
  return *worst;
}

CheckResult Examinee::judge_score_from(const Check& check, const Attitude& attitude) const {
  const Member& who = world_.crew[member_];
  if (check.is_of_tasks) return {};
  if (attitude.failure) return *attitude.failure;
  if (check.score.reaches) return judge_score_reaching(check, attitude);
  Figure figure = attitude.stance.figure;
  if (check.held.empty() && who.is_posed()) figure.posture = Poser(attitude.stance, who.posture, who.pins).held();
  return judge_score(check, who.work, situations_in(world_, check, figure, {}));
}

CheckResult Examinee::judge(const Check& check, const CheckResult* rough) {
  Attitude& attitude = attitude_for(check);
  if (is_scored(check.kind)) {
    if (rough) return *rough;
    CheckResult result = judge_score_from(check, attitude);
    result.kind = check.kind;
    if (result.lost_hold && result.verdict == Verdict::fail) result.margin = margin_if_undone(check);
    return result;
  }
  if (attitude.failure) {
    // For vision, the miss then counts as the angle that it would be a metre off.
    CheckResult result = *attitude.failure;
    result.kind = check.kind;
    return result;
  }
  if (check.kind == CheckKind::reach) return judge_reach_from(check, attitude, false, rough);
  if (rough) return *rough;
  CheckResult result = check.kind == CheckKind::clear
                           ? judge_clearance_without_ducking(check, attitude)
                           : judge_vision(check, attitude.stance, world_.layout->scene, shift_of(check.target));
  result.kind = check.kind;
  result.unhindered = result.leeway;
  return result;
}

CheckResult Examinee::judge_roughly(const Check& check) {
  const Attitude& attitude = attitude_for(check);
  return check.kind == CheckKind::reach && !attitude.failure ? judge_reach_from(check, attitude, true, nullptr)
                                                             : judge(check);
}

CheckResult Examinee::judge_for_show(const Check& check) {
  CheckResult result = judge(check);
  const Attitude& attitude = attitude_for(check);
  if (attitude.failure) return result;
  if (check.kind == CheckKind::reach) polish_posture(check, attitude.stance, result, attitude.hands);
  if (check.kind == CheckKind::see && !result.sighting->share)
    result.sighting->share = share_seen(check, attitude.stance, world_.layout->scene, shift_of(check.target), result);
  return result;
}

}  // namespace crewfit
