#include "analysis/checks/tool_reach.h"

#include <deque>

#include "analysis/checks/reach_visibility.h"
#include "behaviors/handle/reach_heuristic.h"
#include "behaviors/handle/regrasp.h"
#include "behaviors/reason/grasp_candidates.h"
#include "kinematics/collision/attached_capsules.h"
#include "reach/stance/let_go.h"

namespace crewfit {
namespace {

constexpr std::size_t most_holds = 6;
constexpr int tool_rolls = 24;
constexpr std::size_t most_tool_solves = 24;
constexpr double swing_step = radians(7.5);

/// The hand closed on the tool's handle from each side, with the tool at its place in the scene.
std::vector<HandState> tool_holds(const Layout& layout, const HeldTool& tool, const Body& body, Side side) {
  const PlacedObject& object = layout.objects[tool.object];
  const std::vector<GraspSite>& sites = object.portable->sites;
  if (sites.empty()) return {};
  const auto handle = std::ranges::find_if(sites, &GraspSite::is_handle);
  const GraspSite& site = handle == sites.end() ? sites.front() : *handle;
  const GraspScene in_the_air{surfaces_of(layout, tool.object)};
  double least_width = any_depth;
  // A finger lies along a tool whose tip is in line with its handle, and every side of such a handle is alike.
  const bool is_in_line = tool.tip.axis && tool.tip.axis->dot(site.axis) > 0.9;
  std::vector<const GraspType*> grasps = preference_for(object.affordances.kind(), Purpose::use).grasps;
  if (is_in_line) grasps.insert(grasps.begin(), grasp_named("index_finger_extension"));
  std::vector<GraspCandidate> candidates =
      grasp_candidates(body, side, {object.portable->solid, {}, in_the_air}, site, grasps, least_width);
  std::ranges::stable_sort(candidates, {}, &GraspCandidate::cost);
  std::vector<HandState> holds;
  std::vector<GraspPose> known;
  for (const GraspCandidate& candidate : candidates) {
    const GraspPose& pose = candidate.grasp_pose;
    const auto is_alike = [&](const GraspPose& one) {
      const auto slant_of = [&](const GraspPose& its) {
        return (expected_wrist(body, its).rotation * bone_axis()).dot(site.axis);
      };
      return is_in_line ? std::abs(slant_of(one) - slant_of(pose)) < 0.1 : one.approach.dot(pose.approach) > 0.5;
    };
    if (holds.size() == most_holds) break;
    if (std::ranges::any_of(known, is_alike) || pose.axis.dot(site.axis) < 0.5 ||
        !faces_front(body, site, pose, Quat::Identity()))
      continue;
    const Grasp grasp = close_hand(body, pose, in_the_air);
    if (grasp.states.empty() || grasp.digits_missing > 1) continue;
    holds.push_back(grasp.closed());
    known.push_back(pose);
  }
  return holds;
}

/// The person with the tool in one hold.
class ToolUser {
 public:
  ToolUser(const Stance& bare, LimbId limb, const HandState& hold, std::span<const Capsule> tool)
      : body_(*bare.body), stance_(bare), limb_(limb), hold_(hold) {
    for (const Capsule& capsule : tool)
      attach_capsule(body_.capsules, body_.capsules.ends[limb].end, {end_joint(limb), inverse(hold.wrist) * capsule});
    stance_.body = &body_;
    stance_.figure.posture.hands[side_of(limb)] = hold.shape;
    stance_.adopt_posture(stance_.figure.posture);
    for (const BodyCapsule& own : body_.capsules.of(body_.capsules.ends[limb]))
      hand_and_tool_.push_back(hold.wrist * inverse(stance_.pose[end_joint(limb)]) * own.placed(stance_.pose));
  }
  ToolUser(const ToolUser&) = delete;
  ToolUser& operator=(const ToolUser&) = delete;

  Aim aim_at(const Transform& place) const { return aim_of({place * hold_.wrist, hold_.shape}); }
  Transform tool_place_in(const Posture& posture) const {
    return pose_of(body_.skeleton, posture)[end_joint(limb_)] * inverse(hold_.wrist);
  }

  /// The deepest that the hand and the tool are in the scene, whatever the arm does.
  Penetration overlap_at(const Transform& place, std::span<const AllowedCollision> contacts) const {
    Penetration worst;
    for (const Capsule& capsule : hand_and_tool_)
      worst = deeper(worst, stance_.surroundings.against_hard(place * capsule, contacts));
    return worst;
  }

  /// With `from`, the tool is moved there from a posture close by.
  PostureSolution solve(const Transform& place, std::span<const AllowedCollision> contacts,
                        const Posture* from = nullptr) {
    if (!query_)
      query_.emplace(body_, stance_.surroundings, stance_.start_for(limb_), limb_, std::nullopt, stance_.held_goals());
    return query_->solve(goal_for(limb_, aim_at(place), contacts), {.from = from, .is_continuation = from != nullptr});
  }

  Posture looking_at(const Posture& posture, const Vec3& point) const { return query_->looking_at(posture, point); }

 private:
  Body body_;
  Stance stance_;
  LimbId limb_;
  HandState hold_;
  std::vector<Capsule> hand_and_tool_;
  std::optional<ReachQuery> query_;
};

class ToolReach {
 public:
  ToolReach(const CheckEvaluator& evaluator, const Check& check, Stance stance)
      : evaluator_(evaluator),
        check_(check),
        tool_(*check.tool),
        layout_(*evaluator.world().layout),
        stance_(std::move(stance)),
        shoulder_(stance_.pose[root_joint(check.limb)].translation),
        shift_(evaluator.shift_of(check.target)),
        target_(check.target.point_for(shoulder_ - shift_) + shift_),
        ray_((target_ - shoulder_).normalized()),
        may_touch_(operated_parts(check.target, target_ - shift_, Grip::fingertip, layout_.scene)),
        contacts_(allow_any_depth_in(may_touch_)) {
    let_go(stance_, check.limb);
    stance_.may_stretch = check.conditions.may_stretch;
    // The tool is no longer where the scene has it.
    for (const Obstacles::PlacedTree& placed : surfaces_of(layout_, tool_.object, translation({0, 0, -1e4})).trees)
      stance_.surroundings.move(placed);
    const std::vector<Capsule> capsules = tool_capsules();
    for (const HandState& hold : tool_holds(layout_, tool_, *stance_.body, side_of(check.limb)))
      users_.emplace_back(stance_, check.limb, hold, capsules);
  }

  CheckResult evaluate() {
    std::vector<Way> ways = all_ways();
    if (ways.empty())
      return {.cause = Cause::out_of_scope,
              .target = target_,
              .posture = stance_.figure.posture,
              .reading = {{.note = "no grasp was found on the tool's handle"}}};
    std::ranges::stable_sort(ways, {}, [](const Way& way) {
      return std::pair(way.overlap.depth > touch_tolerance ? way.overlap.depth : 0.0, way.cost);
    });
    if (ways.front().overlap.depth > touch_tolerance) return without_room(ways.front());
    std::optional<CheckResult> best;
    for (const Way& way : std::span(ways).first(std::min(ways.size(), most_tool_solves))) {
      if (way.overlap.depth > touch_tolerance) break;
      CheckResult result = evaluate(way);
      if (!best || is_worse(*best, result)) best = std::move(result);
      if (best->verdict == Verdict::pass) break;
    }
    evaluate_force(check_, layout_, *stance_.body, *best);
    return *best;
  }

 private:
  /// One hold, with the tool on the fastener at the start of its swing.
  struct Way {
    ToolUser* user = nullptr;
    Transform place;
    Vec3 approach = Vec3::UnitX();
    double cost = 0.0;
    Penetration overlap;
  };

  Vec3 tip_axis() const {
    return tool_.tip.axis.value_or(
        (*tool_.tip.position - layout_.objects[tool_.object].portable->solid.centre).normalized());
  }

  /// The capsules round the tool. Those at the tip are drawn back, since they bulge beyond it.
  std::vector<Capsule> tool_capsules() const {
    std::vector<Capsule> capsules = layout_.objects[tool_.object].portable->bounding_capsules;
    for (Capsule& capsule : capsules)
      for (Vec3* const end : {&capsule.axis.from, &capsule.axis.to})
        if ((*end - *tool_.tip.position).norm() < 2 * capsule.radius)
          *end -= tip_axis() * std::max(0.0, tip_axis().dot(*end - *tool_.tip.position) + capsule.radius);
    return capsules;
  }

  std::vector<Vec3> approaches() const {
    if (tool_.approach) return {*tool_.approach};
    if (const std::optional<Vec3>& axis = check_.target.axis) return {*axis * std::copysign(1.0, axis->dot(ray_))};
    const Quat heading = heading_of(stance_.figure.posture);
    return {ray_,          heading * Vec3::UnitX(), heading * Vec3::UnitY(), heading * -Vec3::UnitY(),
            Vec3::UnitZ(), -Vec3::UnitZ()};
  }

  int swing_steps() const { return static_cast<int>(std::ceil(tool_.swing / swing_step - 1e-9)); }

  Transform swung(const Way& way, int step) const {
    return turning_about(target_,
                         from_rotation_vector(way.approach * (tool_.swing * step / std::max(swing_steps(), 1)))) *
           way.place;
  }

  std::vector<Way> all_ways() {
    const ReachHeuristic heuristic(*stance_.body, stance_.figure.posture);
    const Quat own = layout_.objects[tool_.object].world_from_object.rotation;
    const Quat level = heading_of(stance_.figure.posture) * own.conjugate();
    std::vector<Way> ways;
    for (ToolUser& user : users_)
      for (const Vec3& approach : approaches())
        for (int roll = 0; roll < tool_rolls; ++roll) {
          const Quat turn = from_rotation_vector(approach * (2 * pi * roll / tool_rolls)) *
                            rotation_between(level * tip_axis(), approach) * level;
          Way way{&user, {turn, target_ - turn * *tool_.tip.position}, approach};
          for (int step = 0; step <= swing_steps(); ++step) {
            way.cost = std::max(way.cost, heuristic.of(check_.limb, user.aim_at(swung(way, step))));
            way.overlap = deeper(way.overlap, user.overlap_at(swung(way, step), contacts_));
          }
          ways.push_back(way);
        }
    return ways;
  }

  CheckResult result_of(const Way& way, const PostureSolution& found) const {
    const double margin = found.met() ? least_margin : -std::max(found.shortfall, least_margin);
    CheckResult result{.verdict = found.met() ? Verdict::pass : Verdict::fail,
                       .margin = margin,
                       .cause = found.cause,
                       .blocking_part = found.blocking_part,
                       .blocked_bone = found.blocked_bone,
                       .target = target_,
                       .posture = way.user->looking_at(found.posture, target_),
                       .linear_margin = {margin, ray_, -ray_},
                       .has_margin = std::isfinite(margin),
                       .may_touch = may_touch_,
                       .blocked_at = found.blocked_at,
                       .tool_place = {{*layout_.objects[tool_.object].mover, way.user->tool_place_in(found.posture)}}};
    if (!result.has_margin) result.margin = result.linear_margin.metres = -1.0;
    if (found.cause == Cause::gave_up) result.verdict = Verdict::unsolved;
    return result;
  }

  CheckResult without_room(const Way& way) const {
    return result_of(way, {.posture = way.user->solve(way.place, contacts_).posture,
                           .cause = Cause::blocked,
                           .shortfall = way.overlap.depth,
                           .blocking_part = way.overlap.part,
                           .blocked_at = way.overlap.point});
  }

  /// How much further along the line from the shoulder the tool goes, with the fastener's mounting gone.
  double margin_from(const Way& way, Posture posture, std::vector<PartId> gone) const {
    std::ranges::copy(may_touch_, std::back_inserter(gone));
    const std::vector<AllowedCollision> contacts = allow_any_depth_in(gone);
    double margin = 0.0;
    for (double step = 0.04; step > 0.002 && margin < 1.0;) {
      const PostureSolution further =
          way.user->solve(translation(ray_ * (margin + step)) * way.place, contacts, &posture);
      if (further.met()) {
        margin += step;
        posture = further.posture;
      } else {
        step /= 2;
      }
    }
    return std::max(margin, least_margin);
  }

  /// Brings the tool in along a straight line at its final angle, as one does through an opening.
  PostureSolution fed_in(const Way& way, const Vec3& direction) const {
    constexpr int steps = 10;
    constexpr double step = 0.035;
    const auto place_at = [&](int left) { return translation(direction * (-step * left)) * way.place; };
    PostureSolution found = way.user->solve(place_at(steps), contacts_);
    for (int left = steps - 1; left >= 0 && found.met(); --left)
      found = way.user->solve(place_at(left), contacts_, &found.posture);
    return found;
  }

  /// The tool comes by any free way, or else along the fastener or the hand. A miss is that of the free way.
  PostureSolution arrival(const Way& way) const {
    PostureSolution free = way.user->solve(way.place, contacts_);
    if (free.cause != Cause::blocked) return free;
    for (const Vec3& direction : {way.approach, Vec3(way.user->aim_at(way.place).hand->rotation * bone_axis())})
      if (PostureSolution fed = fed_in(way, direction); fed.met()) return fed;
    return free;
  }

  CheckResult evaluate(const Way& way) const {
    const PostureSolution seated = arrival(way);
    PostureSolution found = seated;
    for (int step = 1; step <= swing_steps() && found.met(); ++step)
      found = way.user->solve(swung(way, step), contacts_, &found.posture);
    if (!found.met()) return result_of(way, found);
    CheckResult result = result_of(way, seated);
    if (check_.seeing)
      add_view(view_while_reaching(check_, stance_, seated.posture, layout_.scene, evaluator_.shift_of(*check_.seeing)),
               result);
    if (result.verdict != Verdict::pass) return result;
    result.mounting =
        mounting_of(may_touch_, target_, way.approach, layout_.scene, stance_.surroundings.hard(), translation(shift_));
    result.margin = result.linear_margin.metres = margin_from(way, seated.posture, result.mounting);
    return result;
  }

  const CheckEvaluator& evaluator_;
  const Check& check_;
  const HeldTool& tool_;
  const Layout& layout_;
  Stance stance_;
  Vec3 shoulder_;
  Vec3 shift_;
  Vec3 target_;
  Vec3 ray_;  ///< From the shoulder towards the target.
  std::vector<PartId> may_touch_;
  std::vector<AllowedCollision> contacts_;
  std::deque<ToolUser> users_;
};

}  // namespace

CheckResult evaluate_tool_reach(const CheckEvaluator& evaluator, const Check& check, Stance stance) {
  return ToolReach(evaluator, check, std::move(stance)).evaluate();
}

}  // namespace crewfit
