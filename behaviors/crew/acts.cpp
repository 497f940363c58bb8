#include "behaviors/crew/acts.h"

#include "behaviors/look/look.h"
#include "behaviors/plan/move.h"
#include "behaviors/sit/rolling.h"
#include "behaviors/walk/walk.h"
#include "kinematics/body/grip_strength.h"
#include "kinematics/motion/timing.h"
#include "reach/volume/prober.h"

namespace crewfit {
namespace {

/// People look at a thing before the hand sets off (an estimate).
constexpr double gaze_lead = 0.2;

/// The target's width for Fitts's law: the middle one of the three sizes of its parts' bounding box.
double width_of(const Task& task, const Scene& scene) {
  Box bounds;
  for (const PartId part : task.target.parts) bounds.extend(scene.part(part).bounds);
  if (task.width || bounds.isEmpty()) return task.width.value_or(usual_target_width);
  Vec3 sizes = bounds.sizes();
  std::ranges::sort(sizes);
  return std::clamp(sizes[1], 0.005, 0.3);
}

Aim aim_of(const Company& company, std::size_t member, const Pose& rest, const Task& task) {
  const Scene& scene = company.world().layout->scene;
  const Transform place = company.place_of(member, task.target, company.props(member));
  const Vec3 point = task.target.point_for(inverse(place) * rest[root_joint(task.limb)].translation);
  return {.grip = task.grip,
          .point = place * point,
          .parts = parts_worked(task.target, point, task.grip, scene),
          .width = width_of(task, scene),
          .surface = task.target.surface_at(place)};
}

Room room_here(const Company& company, std::size_t member) {
  const Actor& actor = company.actor(member);
  return company.room_at(member, actor.rest, actor.seat);
}

/// Sitting and rising are planned with free arms. This freezes the arms that hold something, and checks them again.
Failure keep_loads(const Company& company, std::size_t member, const Room& room, std::vector<Clip>& clips) {
  const Actor& actor = company.actor(member);
  const Carriage carriage{actor.laden_arms(), actor.rest.posture};
  for (Clip& clip : clips) {
    if (carriage.arms == 0) break;
    for (PathKey& key : clip.path) key.posture = carriage.on(key.posture);
    PathClearance clearance(company.body(member), room, actor.rest.posture, actor.rest.posture, {}, {}, 0.002);
    clearance.brushing = 0.02;
    if (const Failure met = test_path(clearance, clip.path, carriage.arms, 0)) return met;
  }
  return std::nullopt;
}

/// The height of the ground in front of the seat.
std::optional<double> ground_before(const Room& room, const Figure& seated) {
  const Vec3 ahead = heading_of(seated.posture) * Vec3::UnitX();
  std::optional<double> lowest;
  for (const double distance : {0.12, 0.22}) {
    const Vec3 above = seated.seat->front_edge + ahead * distance;
    if (const auto hit = room.scene.cast({above, above - Vec3(0, 0, 1.2)}))
      lowest = std::min(hit->point.z(), lowest.value_or(any_depth));
  }
  return lowest;
}

Planned<Sitting> sitting_for(const Company& company, std::size_t member, std::size_t seat, const Figure& seated,
                             bool with_people) {
  const PlacedSeat& placed = company.world().layout->seats[seat];
  const Figure landed = placed.seat.rolls_back > 0 ? company.seated(member, seat, true) : seated;
  const Room room = company.room_at(member, landed, seat, with_people);
  const Actor& actor = company.actor(member);
  const std::optional<double> ground =
      actor.seat ? ground_before(room, landed) : ground_before(room, landed).value_or(actor.spot.position.z());
  if (!ground) return Hindrance{Trouble::no_path};
  std::optional<PerSide<Vec3>> braces;
  if (const std::optional<Vec3>& brace = placed.seat.brace_point) {
    const Transform world_from_seat = translation(placed.shift(landed.seat_position)) * placed.world_from_seat;
    braces = {{world_from_seat * placed.seat.on_side(*brace, Side::left),
               world_from_seat * placed.seat.on_side(*brace, Side::right)}};
  }
  const Body& body = company.bare_body(member);
  Planned<Sitting> sitting = plan_sitting(body, room, landed, *ground, braces);
  if (!sitting || placed.seat.rolls_back == 0) return sitting;
  Planned<std::vector<Clip>> rolling = plan_rolling(body, company.room_round(member, seated, seat, with_people),
                                                    company.seat_of(member, seated, seat), landed, seated);
  if (!rolling) return rolling.hindrance();
  rolling->front().roll->seat = seat;
  std::ranges::move(*rolling, std::back_inserter(sitting->down));
  return sitting;
}

/// Takes hands and feet off their controls before standing up or walking. Advances `now` to the end of that motion.
Failure leave_controls(Company& company, std::size_t member, double& now) {
  Actor& actor = company.actor(member);
  if (actor.rest.holds.empty() && actor.rest.lost_holds.empty()) return std::nullopt;
  Figure idle = actor.seat ? company.seated(member, *actor.seat)
                           : Figure{standing_posture(company.body(member), actor.spot.position, actor.spot.heading)};
  idle.posture = Carriage{actor.laden_arms(), actor.rest.posture}.on(idle.posture);
  Planned<Reaching> away = plan_between(company.stance(member), room_here(company, member),
                                        company.track(member).last(), actor.held, idle.posture);
  if (!away) return away.hindrance();
  company.perform(member, std::move(away->clips), now);
  actor.rest = std::move(idle);
  actor.held = {};
  now = std::max(now, company.track(member).end());
  return std::nullopt;
}

}  // namespace

void stand_on(Company& company, std::size_t member, const Spot& spot) {
  Actor& actor = company.actor(member);
  actor.spot = spot;
  actor.seat.reset();
  actor.rest = {Carriage{actor.laden_arms(), actor.rest.posture}.on(
      standing_posture(company.body(member), spot.position, spot.heading))};
}

Failure act_return(Company& company, std::size_t member, double now) {
  Actor& actor = company.actor(member);
  const Posture from = company.track(member).last();
  if (largest_turn(from, actor.rest.posture) < 1e-5) return std::nullopt;
  Planned<Reaching> back = plan_return(company.stance(member), room_here(company, member), from, actor.held);
  if (!back) return back.hindrance();
  actor.held = {};
  company.perform(member, std::move(back->clips), now);
  return std::nullopt;
}

namespace {

/// `raised` is the posture to reach from, such as tiptoe. Null means the resting posture.
Failure reach_from_here(Company& company, std::size_t member, std::span<const Task* const> reaches, bool on_the_way,
                        double& start, const Posture* raised = nullptr) {
  Actor& actor = company.actor(member);
  if (actor.laden) {
    const auto is_busy = [&](const Task* task) { return (actor.laden_arms() & only(task->limb)) != 0; };
    if (on_the_way || std::ranges::any_of(reaches, is_busy)) return Hindrance{Trouble::hand_busy};
    if (const Failure failure = act_rest(company, member, start)) return failure;
    start = std::max(start, company.track(member).end());
  }
  for (const Task* const task : reaches)
    if (task->target.force > grip_strength(company.body(member), task->grip)) return Hindrance{Trouble::strength};
  Stance stance = company.stance(member);
  if (raised) stance.figure.posture = *raised;
  if (raised) stance.pose = pose_of(stance.body->skeleton, *raised);
  const Track& track = company.track(member);
  Aims wanted;
  for (const Task* const task : reaches) wanted[task->limb] = aim_of(company, member, stance.pose, *task);
  const double lead = reaches.front()->watch == Watch::nothing ? 0.0 : gaze_lead;
  Planned<Reaching> reaching = on_the_way
                                   ? plan_reach_on_the_way(stance, company.room_for(member, grown(actor.bounds, 3.0)),
                                                           track, start + lead, wanted)
                                   : plan_reach(stance, room_here(company, member), track.last(), actor.held, wanted);
  if (!reaching) return reaching.hindrance();
  if (on_the_way) {
    const double begins = reaching->clips.front().start;
    if (!company.overlay(member, std::move(reaching->clips.front()))) return Hindrance{Trouble::gave_up};
    start = begins - lead;
  } else {
    start = company.perform(member, std::move(reaching->clips), start + lead) - lead;
  }
  actor.held = std::move(reaching->held);
  return std::nullopt;
}

/// The cheapest shipped strategy that `is_open` accepts and that reaches the target, with its starting posture.
template <typename Predicate>
std::optional<std::pair<Strategy, Posture>> choose_strategy(const Company& company, std::size_t member,
                                                            const Task& task, const Predicate& is_open) {
  const Stance stance = company.stance(member);
  std::vector<Strategy> strategies = shipped_strategies();
  std::erase_if(strategies,
                [&](const Strategy& one) { return one.is_seated != stance.figure.seat.has_value() || !is_open(one); });
  const Aim aim = aim_of(company, member, stance.pose, task);
  const Prober prober(stance, strategies, {.limb = static_cast<VolumeLimb>(task.limb), .grip = task.grip});
  const Probe probe = prober.cheapest_at(aim.point, contacts_of(aim));
  return probe.sample.is_inside ? std::optional(std::pair(*probe.strategy, probe.foothold->posture)) : std::nullopt;
}

Failure reach_after_a_step(Company& company, std::size_t member, std::span<const Task* const> reaches,
                           const Posture& stepped, double& start) {
  const Vec3& root = stepped.world_from_root.translation;
  const Vec3 ahead = heading_of(stepped) * Vec3::UnitX();
  const Actor& actor = company.actor(member);
  const Vec3 offset = heading_of(actor.rest.posture).conjugate() *
                      (actor.spot.position - actor.rest.posture.world_from_root.translation);
  Failure failure = act_rest(company, member, start);
  if (!failure)
    failure = act_walk(company, member, root + heading_of(stepped) * offset, std::atan2(ahead.y(), ahead.x()),
                       std::max(start, company.track(member).end()));
  double after = company.track(member).end();
  if (!failure) failure = reach_from_here(company, member, reaches, false, after);
  if (!failure) start = after;
  return failure;
}

}  // namespace

Failure act_reach(Company& company, std::size_t member, std::span<const Task* const> reaches, bool on_the_way,
                  double& start) {
  const auto name_it = [&](const Task& task, const std::string& strategy) {
    company.actor(member).strategies[task.limb] = strategy;
  };
  const Failure failure = reach_from_here(company, member, reaches, on_the_way, start);
  if (!failure) {
    // The motion may have bent the knees where stooping would do, so report a strategy that crouches as far.
    const auto height = [](const Posture& posture) { return posture.world_from_root.translation.z(); };
    const double sunk = (height(company.actor(member).rest.posture) - height(company.track(member).last()) - 0.03) /
                        company.body(member).dimensions["stature"];
    for (const Task* const task : reaches) {
      const auto chosen = choose_strategy(
          company, member, *task, [&](const Strategy& one) { return one.starts_as_usual() && one.crouch >= sunk; });
      name_it(*task, chosen ? chosen->first.name : "");
    }
    return std::nullopt;
  }
  const bool may_shift =
      std::ranges::all_of(reaches, [](const Task* task) { return is_arm(task->limb) && task->wishes.may_walk; });
  if (on_the_way || !may_shift || company.actor(member).seat || failure->trouble == Trouble::hand_busy ||
      failure->trouble == Trouble::strength)
    return failure;
  const Company::Mark mark = company.mark(member);
  for (const Start kind : {Start::tiptoe, Start::step}) {
    const auto chosen =
        choose_strategy(company, member, *reaches.front(), [&](const Strategy& one) { return one.start == kind; });
    if (!chosen) continue;
    const Failure met = kind == Start::step ? reach_after_a_step(company, member, reaches, chosen->second, start)
                                            : reach_from_here(company, member, reaches, false, start, &chosen->second);
    if (!met) {
      for (const Task* const task : reaches) name_it(*task, chosen->first.name);
      return std::nullopt;
    }
    company.go_back(mark);
  }
  return failure;
}

Failure act_look(Company& company, std::size_t member, std::span<const Task* const> tasks, double start) {
  const Body& body = company.body(member);
  const Task& first = *tasks.front();
  const Track& track = company.track(member);
  const Pose last = pose_of(body.skeleton, track.last());
  Vec3 target = Vec3::Zero();
  for (const Task* const task : tasks) {
    const Transform place = company.place_of(member, task->target, company.props(member));
    const Aims& held = company.actor(member).held;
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
  Box region = company.actor(member).bounds;
  region.extend(track.at(start).posture.world_from_root.translation);
  const Room room = company.room_for(member, grown(region, 1.0));
  Look look = plan_look(body, track, room,
                        {follow, width_of(first, company.world().layout->scene), first.eyes, start, track.end()});
  company.overlay(member, std::move(look.clip));
  return look.shortfall;
}

Failure act_stand(Company& company, std::size_t member, double now) {
  if (const Failure failure = leave_controls(company, member, now)) return failure;
  const Actor& actor = company.actor(member);
  const Planned<Sitting> sitting = sitting_for(company, member, *actor.seat, actor.rest, true);
  if (!sitting) return sitting.hindrance();
  std::vector<Clip> clips = sitting->up();
  if (const Failure met = keep_loads(company, member, company.room_round(member, actor.rest, actor.seat, true), clips))
    return met;
  const Posture upright = clips.back().path.back().posture;
  clips.push_back({.path = {{0.0, upright}}});
  company.perform(member, std::move(clips), now);
  stand_on(company, member, sitting->spot);
  return std::nullopt;
}

Failure act_walk(Company& company, std::size_t member, const Vec3& to, std::optional<double> heading, double now) {
  constexpr double level = 0.03;
  const Spot from = company.actor(member).spot;
  if (std::abs(to.z() - from.position.z()) > level) return Hindrance{Trouble::no_path};
  const bool is_there = (to - from.position).head<2>().norm() < 1e-4 &&
                        std::abs(std::remainder(heading.value_or(from.heading) - from.heading, 2 * pi)) < 1e-4;
  if (is_there) return std::nullopt;
  if (const Failure failure = leave_controls(company, member, now)) return failure;

  const Box near = grown(Box(from.position).extend(to), 2.0);
  const auto within = [&](const Box& bounds, bool with_people) {
    return plan_walk(company.body(member), company.room_for(member, grown(bounds, 1.0), with_people), from,
                     to.head<2>(), heading, bounds,
                     {company.actor(member).laden_arms(), company.actor(member).rest.posture});
  };
  // Search near the straight line first: most routes stay there, and the whole scene may be large.
  const Box everywhere = company.bounds().isEmpty() ? near : near.merged(grown(company.bounds(), 1.2));
  Planned<Walk> walk = within(near, true);
  if (!walk && !near.contains(everywhere)) walk = within(everywhere, true);
  if (!walk && company.world().crew.size() == 1) return walk.hindrance();
  if (!walk) {
    const Planned<Walk> alone = within(everywhere, false);
    if (!alone) return alone.hindrance();
    return Hindrance{Trouble::blocked, company.first_met(member, alone->clip).value_or(walk.hindrance().part)};
  }
  company.perform(member, {std::move(walk->clip)}, now);
  stand_on(company, member, walk->end);
  return std::nullopt;
}

Planned<SeatPlan> plan_seating(const Company& company, std::size_t member, std::size_t seat, bool with_people) {
  Figure figure = company.seated(member, seat);
  // Someone may start in a place that is too small for them, but cannot get into one.
  constexpr double plainly_inside = 0.008;
  const Obstacles around = company.room_round(member, figure, seat, false).scene;
  const Pose pose = pose_of(company.body(member).skeleton, figure.posture);
  for (const BodyCapsule& own : company.bare_body(member).capsules.all)
    if (const Penetration found = around.deepest(own.placed(pose)); found.depth > plainly_inside)
      return Hindrance{Trouble::blocked, found.part, own.bone};
  Planned<Sitting> sitting = sitting_for(company, member, seat, figure, with_people);
  if (!sitting) return sitting.hindrance();
  return SeatPlan{seat, std::move(figure), std::move(*sitting)};
}

Failure act_sit(Company& company, std::size_t member, const SeatPlan& seating, double now) {
  std::vector<Clip> clips = seating.sitting.down;
  // The motion was planned without other people. Beside a neighbour, plan it again to keep the elbows in.
  if (std::ranges::any_of(clips, [&](const Clip& clip) { return company.first_met(member, clip).has_value(); })) {
    Planned<Sitting> beside = sitting_for(company, member, seating.seat, seating.figure, true);
    if (!beside) return beside.hindrance();
    if (!beside->spot.position.isApprox(seating.sitting.spot.position))
      return Hindrance{Trouble::blocked, company.first_met(member, clips.front()).value_or(no_part)};
    clips = std::move(beside->down);
  }
  if (const Failure met =
          keep_loads(company, member, company.room_round(member, seating.figure, seating.seat, true), clips))
    return met;
  company.perform(member, std::move(clips), now);
  Actor& actor = company.actor(member);
  actor.seat = seating.seat;
  const Carriage carriage{actor.laden_arms(), actor.rest.posture};
  actor.rest = seating.figure;
  actor.rest.posture = carriage.on(actor.rest.posture);
  return std::nullopt;
}

}  // namespace crewfit
