#include "behaviors/handle/acts.h"

#include "behaviors/handle/getting_down.h"
#include "behaviors/handle/motion_sequencer.h"
#include "behaviors/look/look.h"
#include "behaviors/plan/move.h"
#include "behaviors/sit/rolling.h"
#include "behaviors/walk/walk.h"
#include "kinematics/body/grip_strength.h"
#include "kinematics/motion/foot_placing.h"
#include "kinematics/motion/timing.h"
#include "reach/volume/reach_sampler.h"

namespace crewfit {
namespace {

/// People look at a thing before the hand sets off (an estimate).
constexpr double gaze_lead = 0.2;

/// The target's width for Fitts's law: the middle one of the three sizes of its parts, in their object's axes.
double width_of(const Task& task, const Layout& layout) {
  Box bounds;
  for (const PlacedObject& object : layout.objects)
    for (const PartId part : task.target.parts)
      if (std::ranges::count(object.parts, part) > 0)
        for (const Vec3f& corner : layout.scene.part(part).mesh->positions)
          bounds.extend(inverse(object.world_from_object) * Vec3(corner.cast<double>()));
  if (task.width || bounds.isEmpty()) return task.width.value_or(default_target_width);
  Vec3 sizes = bounds.sizes();
  std::ranges::sort(sizes);
  return std::clamp(sizes[1], 0.005, 0.3);
}

Aim aim_of(const MultiAgentPlanner& planner, std::size_t member, const Pose& rest, const Task& task) {
  const Scene& scene = planner.world().layout->scene;
  const Transform place = planner.place_of(member, task.target, planner.scene_state(member));
  const Vec3 point = task.target.point_for(inverse(place) * rest[root_joint(task.limb)].translation);
  return {.grip = task.grip,
          .point = place * point,
          .parts = operated_parts(task.target, point, task.grip, scene),
          .width = width_of(task, *planner.world().layout),
          .surface = task.target.surface_at(place)};
}

PlanningScene current_environment(const MultiAgentPlanner& planner, std::size_t member) {
  const AgentState& agent = planner.agent(member);
  return planner.environment_with_seat(member, agent.rest, agent.seat);
}

/// Sitting and rising are planned with free arms. This freezes the arms that hold something, and checks them again.
Failure keep_loads(const MultiAgentPlanner& planner, std::size_t member, const PlanningScene& environment,
                   std::vector<Clip>& clips) {
  const AgentState& agent = planner.agent(member);
  const CarryPosture carry_posture{agent.laden_arms(), agent.rest.posture};
  for (Clip& clip : clips) {
    if (carry_posture.arms == 0) break;
    for (PathKey& key : clip.path) key.posture = carry_posture.on(key.posture);
    PathCollisionChecker checker(planner.body(member), environment, agent.rest.posture, agent.rest.posture, {}, {},
                                 PathCollisionChecker::tight_margin);
    checker.self_overlap_slack = 0.02;
    if (const Failure met = test_path(checker, clip.path, carry_posture.arms, 0)) return met;
  }
  return std::nullopt;
}

/// The height of the ground in front of the seat.
std::optional<double> ground_before(const PlanningScene& environment, const Figure& seated) {
  const Vec3 ahead = heading_of(seated.posture) * Vec3::UnitX();
  std::optional<double> lowest;
  for (const double distance : {0.12, 0.22}) {
    const Vec3 above = seated.seat->front_edge + ahead * distance;
    if (const auto hit = environment.scene.cast({above, above - Vec3(0, 0, 1.2)}))
      lowest = std::min(hit->point.z(), lowest.value_or(any_depth));
  }
  return lowest;
}

PlanResult<SitTransition> sitting_for(const MultiAgentPlanner& planner, std::size_t member, std::size_t seat,
                                      const Figure& seated, bool with_people) {
  const PlacedSeat& placed = planner.world().layout->seats[seat];
  const Figure landed = placed.seat.rolls_back > 0 ? planner.seated(member, seat, true) : seated;
  const PlanningScene environment = planner.environment_with_seat(member, landed, seat, with_people);
  const AgentState& agent = planner.agent(member);
  const std::optional<double> ground = agent.seat
                                           ? ground_before(environment, landed)
                                           : ground_before(environment, landed).value_or(agent.spot.position.z());
  if (!ground) return PlanFailure{FailureCause::no_path};
  std::optional<PerSide<Vec3>> braces;
  if (const std::optional<Vec3>& brace = placed.seat.brace_point) {
    const Transform world_from_seat = translation(placed.shift(landed.seat_position)) * placed.world_from_seat;
    braces = {{world_from_seat * placed.seat.on_side(*brace, Side::left),
               world_from_seat * placed.seat.on_side(*brace, Side::right)}};
  }
  const Body& body = planner.bare_body(member);
  PlanResult<SitTransition> sitting = plan_sitting(body, environment, landed, *ground, braces);
  if (!sitting || placed.seat.rolls_back == 0) return sitting;
  PlanResult<std::vector<Clip>> rolling =
      plan_rolling(body, planner.environment_without_seat(member, seated, seat, with_people),
                   planner.seat_environment(member, seated, seat), landed, seated);
  if (!rolling) return rolling.error();
  rolling->front().roll->seat = seat;
  std::ranges::move(*rolling, std::back_inserter(sitting->down));
  return sitting;
}

/// Leaves the controls, or a stated posture, before standing up or walking. Advances `now` to the end of that motion.
Failure leave_controls(MultiAgentPlanner& planner, std::size_t member, double& now) {
  AgentState& agent = planner.agent(member);
  const bool is_posed =
      !agent.seat &&
      largest_turn(agent.rest.posture, standing_posture(planner.body(member), agent.spot.position, agent.spot.heading),
                   below_the_head & ~agent.laden_arms()) > 1e-4;
  if (agent.rest.holds.empty() && agent.rest.lost_holds.empty() && !is_posed) return std::nullopt;
  Figure idle = agent.seat ? planner.seated(member, *agent.seat)
                           : Figure{standing_posture(planner.body(member), agent.spot.position, agent.spot.heading)};
  idle.posture = CarryPosture{agent.laden_arms(), agent.rest.posture}.on(idle.posture);
  PlanResult<ReachPlan> away = plan_between(planner.stance(member), current_environment(planner, member),
                                            planner.track(member).last(), agent.held, idle.posture);
  if (!away) return away.error();
  planner.perform(member, std::move(away->clips), now);
  agent.rest = std::move(idle);
  agent.held = {};
  now = std::max(now, planner.track(member).end());
  return std::nullopt;
}

}  // namespace

void stand_on(MultiAgentPlanner& planner, std::size_t member, const Spot& spot) {
  AgentState& agent = planner.agent(member);
  agent.spot = spot;
  agent.seat.reset();
  agent.rest = {CarryPosture{agent.laden_arms(), agent.rest.posture}.on(
      standing_posture(planner.body(member), spot.position, spot.heading))};
}

Failure act_rest(MultiAgentPlanner& planner, std::size_t member, double now) {
  if (planner.agent(member).laden) return MotionSequencer(planner, member, now).bring();
  AgentState& agent = planner.agent(member);
  const Posture from = planner.track(member).last();
  if (largest_turn(from, agent.rest.posture) < 1e-5) return std::nullopt;
  const Stance stance = planner.stance(member);
  PlanResult<ReachPlan> back =
      plan_between(stance, current_environment(planner, member), from, agent.held, stance.figure.posture);
  if (!back) return back.error();
  agent.held = {};
  planner.perform(member, std::move(back->clips), now);
  return std::nullopt;
}

namespace {

/// `raised` is the posture to reach from, such as tiptoe. Null means the resting posture.
Failure reach_from_here(MultiAgentPlanner& planner, std::size_t member, std::span<const Task* const> reaches,
                        bool on_the_way, double& start, const Posture* raised = nullptr) {
  AgentState& agent = planner.agent(member);
  if (agent.laden) {
    const auto is_busy = [&](const Task* task) { return (agent.laden_arms() & only(task->limb)) != 0; };
    if (on_the_way || std::ranges::any_of(reaches, is_busy)) return PlanFailure{FailureCause::hand_busy};
    if (const Failure failure = act_rest(planner, member, start)) return failure;
    start = std::max(start, planner.track(member).end());
  }
  for (const Task* const task : reaches)
    if (task->target.force > grip_strength(planner.body(member), task->grip))
      return PlanFailure{FailureCause::strength};
  Stance stance = planner.stance(member);
  if (raised) stance.figure.posture = *raised;
  if (raised) stance.pose = pose_of(stance.body->skeleton, *raised);
  const Track& track = planner.track(member);
  Aims wanted;
  for (const Task* const task : reaches) wanted[task->limb] = aim_of(planner, member, stance.pose, *task);
  const double lead = reaches.front()->watch == Watch::nothing ? 0.0 : gaze_lead;
  PlanResult<ReachPlan> reaching =
      on_the_way ? plan_reach_on_the_way(stance, planner.environment_in(member, grown(agent.bounds, 3.0)), track,
                                         start + lead, wanted)
                 : plan_reach(stance, current_environment(planner, member), track.last(), agent.held, wanted);
  if (!reaching) return reaching.error();
  if (on_the_way) {
    const double begins = reaching->clips.front().start;
    if (!planner.overlay(member, std::move(reaching->clips.front()))) return PlanFailure{FailureCause::gave_up};
    start = begins - lead;
  } else {
    start = planner.perform(member, std::move(reaching->clips), start + lead) - lead;
  }
  agent.held = std::move(reaching->held);
  return std::nullopt;
}

/// The cheapest shipped strategy that `is_open` accepts and that reaches the target, with its starting posture.
template <typename Predicate>
std::optional<std::pair<Strategy, Posture>> choose_strategy(const MultiAgentPlanner& planner, std::size_t member,
                                                            const Task& task, const Predicate& is_open) {
  const Stance stance = planner.stance(member);
  std::vector<Strategy> strategies = shipped_strategies();
  std::erase_if(strategies,
                [&](const Strategy& one) { return one.is_seated != stance.figure.seat.has_value() || !is_open(one); });
  const Aim aim = aim_of(planner, member, stance.pose, task);
  const ReachSampler sampler(stance, strategies, {.limb = static_cast<VolumeLimb>(task.limb), .grip = task.grip});
  const Probe probe = sampler.cheapest_at(aim.point, contacts_of(aim));
  return probe.sample.is_inside ? std::optional(std::pair(*probe.strategy, probe.reach_start->posture)) : std::nullopt;
}

Failure reach_after_a_step(MultiAgentPlanner& planner, std::size_t member, std::span<const Task* const> reaches,
                           const Posture& stepped, double& start) {
  const Vec3& root = stepped.world_from_root.translation;
  const AgentState& agent = planner.agent(member);
  const Vec3 offset = heading_of(agent.rest.posture).conjugate() *
                      (agent.spot.position - agent.rest.posture.world_from_root.translation);
  Failure failure = act_rest(planner, member, start);
  if (!failure)
    failure = act_walk(planner, member, root + heading_of(stepped) * offset, yaw_of(heading_of(stepped)),
                       std::max(start, planner.track(member).end()));
  double after = planner.track(member).end();
  if (!failure) failure = reach_from_here(planner, member, reaches, false, after);
  if (!failure) start = after;
  return failure;
}

}  // namespace

Failure act_reach(MultiAgentPlanner& planner, std::size_t member, std::span<const Task* const> reaches, bool on_the_way,
                  double& start) {
  const auto name_it = [&](const Task& task, const std::string& strategy) {
    planner.agent(member).strategies[task.limb] = strategy;
  };
  Failure failure = reach_from_here(planner, member, reaches, on_the_way, start);
  if (!failure) {
    // The motion may have bent the knees where stooping would do, so report a strategy that crouches as far.
    const auto height = [](const Posture& posture) { return posture.world_from_root.translation.z(); };
    const double sunk = (height(planner.agent(member).rest.posture) - height(planner.track(member).last()) - 0.03) /
                        planner.body(member).dimensions["stature"];
    for (const Task* const task : reaches) {
      const auto chosen = choose_strategy(
          planner, member, *task, [&](const Strategy& one) { return one.starts_as_usual() && one.crouch >= sunk; });
      name_it(*task, chosen ? chosen->first.name : "");
    }
    return std::nullopt;
  }
  const bool may_shift =
      std::ranges::all_of(reaches, [](const Task* task) { return is_arm(task->limb) && task->settings.may_walk; });
  if (on_the_way || !may_shift || planner.agent(member).seat ||
      planner.agent(member).rest.ground_stance != GroundStance::stand || failure->cause == FailureCause::hand_busy ||
      failure->cause == FailureCause::strength)
    return failure;
  const MultiAgentPlanner::Checkpoint checkpoint = planner.checkpoint(member);
  for (const Start kind : {Start::tiptoe, Start::step}) {
    const auto chosen =
        choose_strategy(planner, member, *reaches.front(), [&](const Strategy& one) { return one.start == kind; });
    if (!chosen) continue;
    const Failure met = kind == Start::step ? reach_after_a_step(planner, member, reaches, chosen->second, start)
                                            : reach_from_here(planner, member, reaches, false, start, &chosen->second);
    if (!met) {
      for (const Task* const task : reaches) name_it(*task, chosen->first.name);
      return std::nullopt;
    }
    planner.restore(checkpoint);
  }
  return failure;
}

namespace {

/// The other member who is across the line at that time. Someone who is being looked at is not in the way.
std::optional<PartId> person_across(const MultiAgentPlanner& planner, std::size_t member, const Segment& line,
                                    double time) {
  constexpr double on_person = 0.03;
  for (std::size_t other = 0; other < planner.world().crew.size(); ++other) {
    if (planner.world().are_alternatives(member, other)) continue;
    const Body& body = planner.bare_body(other);
    const Pose pose = pose_of(body.skeleton, planner.track(other).at(time).posture);
    const auto comes_within = [&](const Segment& segment, double gap) {
      return std::ranges::any_of(body.capsules.all, [&](const BodyCapsule& own) {
        return penetration({segment, gap}, own.placed(pose), no_part).depth > 0;
      });
    };
    if (comes_within(line, 0.0) && !comes_within({line.to, line.to}, on_person)) return part_for_member(other);
  }
  return std::nullopt;
}

/// What hides the target from both eyes, if anything does.
Failure obstruction_of(const MultiAgentPlanner& planner, std::size_t member, const Control& control,
                       const Vec3& target) {
  // Whatever is this near the target is the surface that it lies on.
  constexpr double on_surface = 0.003;
  const Pose pose = pose_of(planner.body(member).skeleton, planner.track(member).last());
  const Obstacles scene =
      planner.environment_in(member, grown(Box(target).extend(point_between_eyes(pose)), 0.1), false).scene;
  const auto is_opaque = [&](PartId part) {
    return !planner.world().layout->scene.part(part).see_through && std::ranges::count(control.parts, part) == 0;
  };
  std::optional<PartId> occluder;
  for (const Side side : both_sides) {
    const Vec3& eye = pose[on_side(Joint::l_eyeball_joint, side)].translation;
    const Segment line{eye, target + (eye - target).normalized() * on_surface};
    const std::optional<SurfaceHit> hit = scene.cast(line, is_opaque);
    occluder = hit ? hit->part : person_across(planner, member, line, planner.track(member).end());
    if (!occluder) return std::nullopt;
  }
  return PlanFailure{FailureCause::blocked, *occluder, Joint::l_eyeball_joint};
}

}  // namespace

Failure act_look(MultiAgentPlanner& planner, std::size_t member, std::span<const Task* const> tasks, double start) {
  const Body& body = planner.body(member);
  const Task& first = *tasks.front();
  const Track& track = planner.track(member);
  const Pose last = pose_of(body.skeleton, track.last());
  Vec3 target = Vec3::Zero();
  for (const Task* const task : tasks) {
    const Transform place = planner.place_of(member, task->target, planner.scene_state(member));
    const Aims& held = planner.agent(member).held;
    target += task->verb == Verb::reach ? held[task->limb]->point
                                        : place * task->target.point_for(inverse(place) * point_between_eyes(last));
  }
  const auto count = static_cast<double>(tasks.size());
  const double towards_hands = first.verb == Verb::look ? 0.0 : std::array{0.0, 1.0, 0.5, 0.0}[index_of(first.watch)];
  const auto follow = [&](const Pose& pose) {
    Vec3 hands = Vec3::Zero();
    for (const Task* const task : tasks)
      hands += pose[end_joint(task->limb)] * body.effector(task->grip, side_of(task->limb));
    return Vec3(mix(target, hands, towards_hands) / count);
  };
  Box region = planner.agent(member).bounds;
  region.extend(track.at(start).posture.world_from_root.translation);
  const PlanningScene environment = planner.environment_in(member, grown(region, 1.0));
  GazePlan look = plan_look(body, track, environment,
                            {follow, width_of(first, *planner.world().layout), first.eyes, start, track.end()});
  planner.overlay(member, std::move(look.clip));
  if (look.shortfall || first.verb != Verb::look) return look.shortfall;
  return obstruction_of(planner, member, first.target, target);
}

Failure act_stand(MultiAgentPlanner& planner, std::size_t member, double now) {
  if (const Failure failure = leave_controls(planner, member, now)) return failure;
  const AgentState& agent = planner.agent(member);
  const PlanResult<SitTransition> sitting = sitting_for(planner, member, *agent.seat, agent.rest, true);
  if (!sitting) return sitting.error();
  std::vector<Clip> clips = sitting->up();
  if (const Failure met =
          keep_loads(planner, member, planner.environment_without_seat(member, agent.rest, agent.seat, true), clips))
    return met;
  const Posture upright = clips.back().path.back().posture;
  clips.push_back({.path = {{0.0, upright}}});
  planner.perform(member, std::move(clips), now);
  stand_on(planner, member, sitting->spot);
  return std::nullopt;
}

Failure act_walk(MultiAgentPlanner& planner, std::size_t member, const Vec3& to, std::optional<double> heading,
                 double now) {
  constexpr double level = 0.03;
  if (const Failure failure = act_rise(planner, member, now)) return failure;
  now = std::max(now, planner.track(member).end());
  const Spot from = planner.agent(member).spot;
  const bool is_level = std::abs(to.z() - from.position.z()) <= level;
  const bool is_there = is_level && (to - from.position).head<2>().norm() < 1e-4 &&
                        std::abs(std::remainder(heading.value_or(from.heading) - from.heading, 2 * pi)) < 1e-4;
  if (is_there) return std::nullopt;
  if (const Failure failure = leave_controls(planner, member, now)) return failure;

  const Box near = grown(Box(from.position).extend(to), 2.0);
  const auto within = [&](const Box& bounds, bool with_people) -> PlanResult<Walk> {
    const PlanningScene environment = planner.environment_in(member, grown(bounds, 1.0), with_people);
    const Body& body = planner.body(member);
    const CarryPosture carried{planner.agent(member).laden_arms(), planner.agent(member).rest.posture};
    // People keep to the level where they can, and never tread on what can move.
    PlanResult<Walk> on_the_level = is_level
                                        ? plan_walk(body, environment, from, to.head<2>(), heading, bounds, carried)
                                        : PlanFailure{FailureCause::no_path};
    if (on_the_level) return on_the_level;
    const Terrain terrain(environment.scene, {std::min(to.z(), from.position.z()), std::max(to.z(), from.position.z())},
                          [&](PartId part) { return !planner.world().layout->mover_of(part); });
    if (std::abs(terrain.height_at(to.head<2>()) - to.z()) > level) return on_the_level;
    PlanResult<Walk> over = plan_walk(body, environment, from, to.head<2>(), heading, bounds, carried, &terrain);
    return over || !is_level ? over : on_the_level;
  };
  // Search near the straight line first: most routes stay there, and the whole scene may be large.
  const Box everywhere = planner.bounds().isEmpty() ? near : near.merged(grown(planner.bounds(), 1.2));
  PlanResult<Walk> walk = within(near, true);
  if (!walk && !near.contains(everywhere)) walk = within(everywhere, true);
  if (!walk && planner.world().crew.size() == 1) return walk.error();
  if (!walk) {
    const PlanResult<Walk> alone = within(everywhere, false);
    if (!alone) return alone.error();
    return PlanFailure{FailureCause::blocked, planner.first_collision(member, alone->clip).value_or(walk.error().part)};
  }
  planner.perform(member, {std::move(walk->clip)}, now);
  stand_on(planner, member, walk->end);
  return std::nullopt;
}

PlanResult<SeatPlan> plan_seating(const MultiAgentPlanner& planner, std::size_t member, std::size_t seat,
                                  bool with_people) {
  Figure figure = planner.seated(member, seat);
  // Someone may start in a place that is too small for them, but cannot get into one.
  constexpr double plainly_inside = 0.008;
  const Obstacles around = planner.environment_without_seat(member, figure, seat, false).scene;
  const Pose pose = pose_of(planner.body(member).skeleton, figure.posture);
  for (const BodyCapsule& own : planner.bare_body(member).capsules.all)
    if (const Penetration found = around.deepest(own.placed(pose)); found.depth > plainly_inside)
      return PlanFailure{FailureCause::blocked, found.part, own.bone};
  PlanResult<SitTransition> sitting = sitting_for(planner, member, seat, figure, with_people);
  if (!sitting) return sitting.error();
  return SeatPlan{seat, std::move(figure), std::move(*sitting)};
}

Failure act_sit(MultiAgentPlanner& planner, std::size_t member, const SeatPlan& seating, double now) {
  std::vector<Clip> clips = seating.sitting.down;
  // The motion was planned without other people. Beside a neighbour, plan it again to keep the elbows in.
  if (std::ranges::any_of(clips, [&](const Clip& clip) { return planner.first_collision(member, clip).has_value(); })) {
    PlanResult<SitTransition> beside = sitting_for(planner, member, seating.seat, seating.figure, true);
    if (!beside) return beside.error();
    if (!beside->spot.position.isApprox(seating.sitting.spot.position))
      return PlanFailure{FailureCause::blocked, planner.first_collision(member, clips.front()).value_or(no_part)};
    clips = std::move(beside->down);
  }
  if (const Failure met = keep_loads(
          planner, member, planner.environment_without_seat(member, seating.figure, seating.seat, true), clips))
    return met;
  planner.perform(member, std::move(clips), now);
  AgentState& agent = planner.agent(member);
  agent.seat = seating.seat;
  const CarryPosture carry_posture{agent.laden_arms(), agent.rest.posture};
  agent.rest = seating.figure;
  agent.rest.posture = carry_posture.on(agent.rest.posture);
  return std::nullopt;
}

}  // namespace crewfit
