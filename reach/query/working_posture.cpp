#include "reach/query/working_posture.h"

#include "kinematics/motion/body_path.h"
#include "reach/query/reach_query.h"
#include "reach/stance/holding_arm.h"
#include "reach/stance/seated_posture.h"

namespace crewfit {
namespace {

/// The most dorsiflexion that an unloaded ankle holds (Soucie 2011).
constexpr double easy_dorsiflexion = radians(13);

/// The foot's orientation with its ball at `ball` and its heel on the floor, if the floor is near enough.
std::optional<Quat> foot_with_heel_down(const Stance& stance, LimbId leg, const Vec3& ball) {
  const Body& body = *stance.body;
  const Quat heading = heading_of(stance.figure.posture);
  const Vec3 line = heading.conjugate() * (ball - stance.pose[root_joint(leg)].translation);
  const Quat turned = heading * about_z(std::atan2(line.y(), line.x()) + sign_of(side_of(leg)) * radians(4));
  const double sole = body.effectors[Grip::foot].x() + 0.8 * body.build.heel_back;
  double pitch = radians(45);
  for (int pass = 0; pass < 3; ++pass) {
    const Vec3 above = ball - turned * Vec3(sole * std::cos(pitch), 0, 0);
    const std::optional<SurfaceHit> floor = stance.surroundings.hard().cast({above, above - Vec3(0, 0, sole + 0.02)});
    if (!floor) return std::nullopt;
    // The heel is round, and rolls as the toes rise.
    const double rolled = 0.002 + 0.3 * body.build.heel_back * (1 - std::cos(pitch));
    const double rise = (floor->distance - rolled) / sole;
    if (rise > std::sin(radians(75))) return std::nullopt;
    pitch = std::asin(std::max(rise, 0.0));
  }
  return (turned * about_y(-pitch)).normalized();
}

bool is_ankle_at_ease(const LimbAngles& leg) {
  return Range{-working_plantarflexion, easy_dorsiflexion}.contains(std::asin((leg.end * Vec3::UnitX()).z()));
}

/// A hand needs a collision-free path to its control, and then takes its most comfortable posture there.
PostureSolution hold_by_hand(const Stance& stance, const ReachQuery& query, const Goal& goal, LimbHold& hold,
                             const Control& control, const Vec3& shift) {
  std::optional<Vec3> axis = hold.grip == Grip::hand ? control.axis : std::nullopt;
  if (control.solid) {
    const Vec3 point = control.position ? *control.position : away_from_ends(*control.solid, hold.point - shift);
    const GraspSite site = site_near(*control.solid, point, control.axis, point);
    if (site.shape == GraspSite::Shape::rod) axis = site.axis;
    if (!control.position) hold.point = site.centre + shift;
  }
  const auto [comfortable, is_cramped] = comfortable_arm(stance, hold, axis);
  hold.is_cramped = is_cramped;
  if (comfortable) {
    PostureSolution found = query.solve(goal, {.detail = ReachDetail::verdict});
    if (found.met()) found.posture = *comfortable;
    return found;
  }
  // Try with the trunk still: for a long hold, people would rather bend a wrist than twist the trunk.
  if (is_cramped) {
    ReachStart still{stance.figure.posture, std::nullopt, limbs_alone(both_arms)};
    still.dofs.shoulders = true;
    const ReachQuery by_arm(*stance.body, stance.surroundings, still, hold.limb, hold.grip, stance.held_goals());
    if (PostureSolution found = by_arm.solve(goal); found.met()) return found;
  }
  return query.solve(goal);
}

/// People get into a seat with their feet on the pedals, so a seated foot needs no path, only a free posture.
PostureSolution hold_by_foot(const Stance& stance, const ReachQuery& query, const Goal& goal, LimbId limb) {
  if (!stance.figure.seat) return query.solve(goal);
  Goal heel_down = goal;
  heel_down.surface.reset();
  heel_down.orientation = foot_with_heel_down(stance, limb, goal.place->point);
  if (heel_down.orientation) {
    PostureSolution found = query.solve(heel_down, {.is_quick = true, .is_planned = true});
    if (found.met() && is_ankle_at_ease(found.posture.limbs[limb])) return found;
  }
  const PostureSolution found = query.solve(goal, {.is_planned = true});
  // A far miss comes from the obstacle-free solve, and may pass through the pan, so solve it again with obstacles.
  return found.is_legal ? found : query.solve(goal, {.is_quick = true});
}

/// Bends the toes up to lie along a pedal that is steeper than the foot.
void bend_toes(const Stance& stance, LimbId leg, Posture& posture) {
  const Body& body = *stance.body;
  Pose pose = pose_of(body.skeleton, posture);
  double& toes = posture.toes[side_of(leg)];
  const auto are_through = [&] {
    place_digits(body.skeleton, posture, leg, pose);
    return std::ranges::any_of(body.capsules.of(body.capsules.ends[leg]), [&](const BodyCapsule& own) {
      return own.bone > end_joint(leg) + 1 &&
             stance.surroundings.hard().cast({pose[end_joint(leg)].translation, own.placed(pose).axis.to});
    });
  };
  const double flat = toes;
  for (int step = 0; step <= 7; ++step) {
    toes = body.skeleton.ranges.toes.clamp(flat - radians(10) * step);
    if (!are_through()) return;
  }
  toes = flat;
}

/// Whether the knee is turned aside, or bent beyond a right angle.
bool is_leg_cramped(const Posture& posture, const Pose& pose, LimbId leg) {
  const Vec3& hip = pose[root_joint(leg)].translation;
  const Vec3 sideways = Vec3::UnitZ().cross(pose[end_joint(leg)].translation - hip).normalized();
  return std::abs(sideways.dot(pose[hinge_joint(leg)].translation - hip)) > 0.05 ||
         posture.limbs[leg].hinge > radians(95);
}

bool is_of_the_seat(PartId part, const Scene& scene, const Surroundings& surroundings) {
  return part >= 0 && std::ranges::count(surroundings.seat().trees, scene.assemblies[scene.part(part).assembly].get(),
                                         &Obstacles::PlacedTree::tree) > 0;
}

/// Where the axis of a fist is as it leans on a level surface at the point. Empty if there is none.
std::optional<Vec3> fist_on(const Stance& stance, const Vec3& point) {
  const Vec3 up(0, 0, 0.03);
  const std::optional<SurfaceHit> hit = stance.surroundings.hard().cast({point + up, point - up});
  if (!hit || std::abs(hit->normal.z()) < 0.85) return std::nullopt;
  return hit->point + Vec3(0, 0, 0.27 * stance.body->dimensions["handlength"] + stance.body->kit.gloves);
}

/// With no seat, the trunk goes to where it suits both hands, before either takes its hold.
void face_both_holds(std::span<const HeldLimb> holding, const Scene& scene, Stance& stance) {
  std::vector<LimbHold> holds;
  for (const auto& [limb, grip, control, bears] : holding)
    if (const Vec3 point = control.point_for(stance.pose[root_joint(limb)].translation); is_arm(limb) && !bears)
      holds.push_back({limb, grip, point, allow_any_depth_in(operated_parts(control, point, grip, scene))});
  if (holds.size() < 2) return;
  std::array goals{holds[0].goal(), holds[1].goal()};
  for (Goal& goal : goals) goal.priority = 1;
  const PostureSolution both = ReachQuery(stance, holds[0].limb, holds[0].grip).solve(goals);
  if (both.met()) stance.adopt_posture(both.posture);
}

/// The hand already counts as a support while the person leans onto it.
ReachStart start_leaning_on(const LimbHold& hold, Stance stance) {
  stance.figure.holds.push_back(hold);
  return stance.start_for(hold.limb);
}

/// Someone who kneels and bears on a hand brings their hips forward over their knees.
Posture over_the_knees(const Body& body, const Posture& kneeling) {
  const auto knees_of = [&](const Posture& posture) {
    const Pose pose = pose_of(body.skeleton, posture);
    return mix(pose[Joint::l_knee].translation, pose[Joint::r_knee].translation, 0.5);
  };
  Posture posture = kneeling_posture(body, radians(-5));
  posture.world_from_root.rotation = heading_of(kneeling) * posture.world_from_root.rotation;
  posture.world_from_root.translation += knees_of(kneeling) - knees_of(posture);
  return posture;
}

PlanFailure failure_of(const PostureSolution& miss) {
  return {static_cast<FailureCause>(miss.cause), miss.blocking_part,
          miss.cause == Cause::blocked ? std::optional(miss.blocked_bone) : std::nullopt,
          miss.cause == Cause::gave_up ? 0.0 : miss.shortfall};
}

void take_hold(const HeldLimb& held, const Vec3& shift, const Scene& scene, Stance& stance) {
  const Body& body = *stance.body;
  const auto& [limb, grip, control, bears] = held;
  Figure& figure = stance.figure;
  Vec3 point = control.point_for(stance.pose[root_joint(limb)].translation - shift);
  const std::optional<Vec3> fist = bears ? fist_on(stance, point + shift) : std::nullopt;
  if (fist) point = *fist - shift;
  if ((bears && !fist) || (!figure.seat && !is_arm(limb) && std::ranges::count(figure.foot_supported, false) > 0)) {
    figure.lost_holds.push_back({limb, {FailureCause::balance}, point + shift});
    return;
  }

  LimbHold hold{limb,          grip,  point + shift, allow_any_depth_in(operated_parts(control, point, grip, scene)),
                control.mover, false, bears};
  const ReachQuery query(body, stance.surroundings, bears ? start_leaning_on(hold, stance) : stance.start_for(limb),
                         limb, grip, stance.held_goals());
  Goal goal = query.goal_at(hold.point, hold.contacts);
  if (!bears) goal.surface = control.surface_at(translation(shift));
  PostureSolution found = is_arm(limb) ? hold_by_hand(stance, query, goal, hold, bears ? Control{} : control, shift)
                                       : hold_by_foot(stance, query, goal, limb);
  if (!is_arm(limb) && found.is_legal) bend_toes(stance, limb, found.posture);
  const Pose pose = pose_of(body.skeleton, found.posture);
  hold.point = pose[end_joint(limb)] * body.effector(grip, side_of(limb));
  if (!is_arm(limb)) hold.is_cramped = is_leg_cramped(found.posture, pose, limb);
  if (found.met()) {
    figure.holds.push_back(std::move(hold));
  } else {
    figure.lost_holds.push_back(
        {limb, failure_of(found), hold.point + found.miss, found.miss,
         found.cause == Cause::blocked && !is_of_the_seat(found.blocking_part, scene, stance.surroundings),
         hold.contacts});
    // A seated leg that misses stays as near as it got, unless it twisted to get there. An arm's miss is discarded: it
    // may lean the trunk, from which every other check starts.
    if (!figure.seat || is_arm(limb) || !found.is_legal || hold.is_cramped || found.cause == Cause::joint_limit) return;
  }
  if (is_arm(limb))
    figure.hand_rests[side_of(limb)].reset();
  else
    figure.foot_supported[side_of(limb)] = figure.knees_are_deflected = false;
  stance.adopt_posture(found.posture);
}

}  // namespace

Figure working_figure(const World& world, const Frame& frame, std::size_t member, const WorkingTerms& terms) {
  Figure resting = resting_figure(world, frame, member, terms.sitting, terms.ground_stance);
  if (terms.holding.empty()) return resting;
  const Member& who = world.crew[member];
  if (resting.ground_stance == GroundStance::kneel && who.posture == StatedPosture{} &&
      std::ranges::any_of(terms.holding, &HeldLimb::bears))
    resting.posture = over_the_knees(*who.body, resting.posture);
  Stance stance = stance_among(who, resting, scene_around(world, frame, member));
  stance.harness = terms.harness;
  const auto take_holds = [&](bool by_hand) {
    for (const HeldLimb& held : terms.holding)
      if (is_arm(held.limb) == by_hand)
        take_hold(held, control_shift(world, frame, held.target, member), world.layout->scene, stance);
  };
  // Feet first, so that the hands start from the thighs where they really are.
  take_holds(false);
  if (who.seat && largest_turn(resting.posture, stance.figure.posture, both_legs) > 0) {
    rest_arms(*who.body, world.layout->seats[*who.seat], stance.surroundings, stance.figure);
    stance.adopt_posture(stance.figure.posture);
  }
  if (!who.seat) face_both_holds(terms.holding, world.layout->scene, stance);
  take_holds(true);
  return stance.figure;
}

Figure starting_figure(const World& world, const Frame& frame, std::size_t member) {
  const Member& who = world.crew[member];
  return working_figure(world, frame, member, {who.holding, who.harness, who.sitting});
}

}  // namespace crewfit
