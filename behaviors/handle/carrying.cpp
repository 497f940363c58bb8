#include "behaviors/handle/motion_sequencer.h"
#include "behaviors/handle/reach_heuristic.h"
#include "behaviors/reach/reach_motion.h"
#include "behaviors/walk/walkable_space.h"
#include "kinematics/motion/timing.h"

namespace crewfit {

namespace {

/// Candidate carrying positions from the elbow, with their costs. Those at the side are for when the front is blocked.
std::vector<std::pair<Vec3, double>> carrying_offsets(bool is_two_handed, Side side) {
  std::vector<std::pair<Vec3, double>> offsets;
  for (const double ahead : {0.26, 0.33, 0.42})
    for (const double up : {-0.06, 0.04, 0.16}) offsets.emplace_back(Vec3(ahead, 0, up), 2 * ahead + up);
  for (const Vec3& beside : {Vec3(0.12, 0.11, -0.28), Vec3(0.16, 0.16, -0.04), Vec3(0.16, -0.12, 0.12)})
    if (!is_two_handed) offsets.emplace_back(beside.cwiseProduct(Vec3(1, sign_of(side), 1)), 1.5);
  // What was taken from below the knees hangs from straighter arms.
  for (const Vec3& low : {Vec3(0.27, 0, -0.16), Vec3(0.24, 0, -0.24), Vec3(0.32, 0, -0.22)})
    if (is_two_handed) offsets.emplace_back(low, 0.8);
  return offsets;
}

/// Candidate world transforms for a carried load, the cheapest first.
std::vector<Transform> carrying_places(const Body& body, const Posture& rest, const Load& load) {
  const Pose pose = pose_of(body.skeleton, rest);
  const Quat heading = heading_of(rest);
  const LimbId arm = arm_on(load.side());
  const Limb bones = limb_of(body.skeleton, arm);
  const bool is_two_handed = load.grasps.size() > 1;
  const Vec3 pivot = mix(load.pivot(), load.grasps.back().grasp_pose.centre, 0.5);
  const Vec3 shoulder =
      mix(pose[root_joint(arm)].translation, pose[Joint::r_shoulder].translation, is_two_handed ? 0.5 : 0.0);

  std::vector<Quat> turns;
  turns.reserve(25);
  for (int i = 0; i < 16; ++i) turns.push_back(about_z(pi * i / 8) * load.rested.rotation);
  for (const double pronation : {10.0, 45.0, 75.0})
    for (const double elbow : {25.0, 70.0, 95.0})
      if (!load.is_kept_level())
        turns.push_back(heading * about_y(-radians(elbow)) *
                        wrist_rotation(radians(pronation), radians(10), 0, load.side()) *
                        load.wrist_from_start().rotation);

  const ReachHeuristic heuristic(body, rest);
  std::vector<std::pair<double, Transform>> places;
  for (const auto& [offset, cost] : carrying_offsets(is_two_handed, load.side())) {
    const Vec3 point = shoulder + heading * (offset * (bones.lower / 0.26) - Vec3(0, 0, bones.upper));
    std::vector<std::pair<double, Transform>> here;
    for (const Quat& turn : turns) {
      const Transform place{turn, point - turn * pivot};
      here.emplace_back(heuristic.of(load.aims_at(place)) + cost, place);
    }
    std::ranges::partial_sort(here, here.begin() + 3, {}, &std::pair<double, Transform>::first);
    places.insert(places.end(), here.begin(), here.begin() + 3);
  }
  std::ranges::stable_sort(places, {}, &std::pair<double, Transform>::first);
  std::vector<Transform> sorted(places.size());
  std::ranges::transform(places, sorted.begin(), &std::pair<double, Transform>::second);
  return sorted;
}

bool stays_level(const Body& body, const Load& load, const std::vector<Clip>& clips) {
  const Vec3 up = load.wrist_from_start().rotation * load.rested.rotation.conjugate() * Vec3::UnitZ();
  for (const Clip& clip : clips)
    for (int i = 0; i <= 30; ++i)
      if ((pose_of(body.skeleton, sample(clip.path, i / 30.0))[end_joint(arm_on(load.side()))].rotation * up).z() <
          std::cos(radians(8)))
        return false;
  return true;
}

Failure standing_collision(const AgentState& agent, const Body& laden, const PlanningScene& environment,
                           const Posture& posture, double turn = 0.0) {
  if (agent.seat) return std::nullopt;
  const Failure met = WalkableSpace(laden, environment, agent.spot.position, {agent.laden_arms(), posture})
                          .standing_collision({agent.spot.position.head<2>(), agent.spot.heading + turn}, 0.015);
  // Ignore collisions of the legs, which do not depend on how the load is held.
  return met && met->bone && (only(channel_of(*met->bone)) & both_legs) != 0 ? std::nullopt : met;
}

/// How many of six turns on the spot the load would block. Someone who cannot turn cannot walk off.
int headings_barred(const AgentState& agent, const Body& laden, const PlanningScene& environment,
                    const Posture& posture) {
  return static_cast<int>(std::ranges::count_if(std::array{-1.5, -1.0, -0.5, 0.5, 1.0, 1.5}, [&](double turn) {
    const Failure met = standing_collision(agent, laden, environment, posture, turn);
    return met && met->bone > Joint::vl5;
  }));
}

/// Interpolates a load's transform. A `lead` of 1 or -1 makes the vertical motion early or late, to pass an edge.
Transform on_the_way(const Transform& from, const Transform& to, const Vec3& pivot, double share, int lead) {
  const double early = 1 - std::pow(1 - share, 3);
  const double late = std::pow(share, 3);
  const auto pick = [&](int sign) { return sign == 0 ? share : std::array{late, early}[sign > 0 ? 1 : 0]; };
  Transform place = between(from, to, pivot, pick(-lead));
  place.translation.z() += (to * pivot - from * pivot).z() * (pick(lead) - pick(-lead));
  return place;
}

}  // namespace

Failure MotionSequencer::carry(const Load& load, const Transform& to, const Posture& end) {
  if (largest_turn(last(), end) < 1e-5) return std::nullopt;
  Failure failure;
  if (load.grasps.size() == 1) {
    PlanResult<ReachPlan> free =
        plan_between(planner_->stance(member_), environment(), last(), agent().held, end, {.max_samples = 1200});
    if (free && (!load.stays_upright || stays_level(body(), load, free->clips))) {
      play(std::move(free->clips));
      agent().held = {};
      return std::nullopt;
    }
    if (!free) failure = free.error();
  }
  agent().held = {};
  const Transform from = place_of(load.mover);
  const double way = (to * load.pivot() - from * load.pivot()).norm();
  const double angle = from.rotation.angularDistance(to.rotation);
  // Between the floor and the waist, the path may bow outwards round the knees.
  const bool may_bow = std::abs((to * load.pivot() - from * load.pivot()).z()) > 0.3;
  for (const std::pair<int, double>& course : {std::pair{0, 0.0}, {1, 0.0}, {-1, 0.0}, {0, 0.1}, {0, 0.2}}) {
    const int lead = course.first;
    if (course.second > 0 && !may_bow) break;
    const Vec3 bow = heading_of(agent().rest.posture) * Vec3(course.second, 0, 0);
    const auto aims = [&](double share) {
      return load.aims_at(translation(bow * std::sin(pi * share)) * on_the_way(from, to, load.pivot(), share, lead));
    };
    const std::size_t steps = steps_for(std::max(way, 0.15), angle) * (lead == 0 ? 1 : 2);
    const Failure guided = perform({{.aims_at = aims, .steps = steps, .end = end}, 0.6 + 1.1 * way + 0.2 * angle});
    if (!guided) return std::nullopt;
    if (!failure) failure = guided;
  }
  return failure;
}

Failure MotionSequencer::bring(const Load& load) {
  const LimbId arm = arm_on(load.side());
  const auto place_in = [&](const Posture& posture) {
    return pose_of(body().skeleton, posture)[end_joint(arm)] * load.wrist_from_start();
  };
  Posture& rest = agent().rest.posture;
  Failure failure;
  if (rest.hands[load.side()] == load.grasps.front().closed().shape) {
    failure = carry(load, place_in(rest), rest);
    if (!failure) return std::nullopt;
  }
  const Stance stance = planner_->stance(member_);
  const PlanningScene around = environment();
  const ActiveDofs arms_alone{
      .shoulders = false, .spine = false, .pelvis_tilt = false, .legs = false, .seated = agent().seat.has_value()};
  int tries = 0;
  const auto has_brought = [&](const Transform& place, const Posture& posture) {
    const Failure met = tries < 4 ? carry(load, place, posture) : failure;
    if (!met) rest = posture;
    if (++tries == 1) failure = met;
    return !met;
  };
  std::vector<std::tuple<int, Transform, Posture>> hemmed_in;
  for (const Transform& place : carrying_places(body(), rest, load)) {
    const PlanResult<Posture> posture = solve_aims(stance, rest, load.aims_at(place), arms_alone, true);
    const Failure met = posture ? standing_collision(agent(), *stance.body, around, *posture) : posture.error();
    if (!failure) failure = met;
    if (met) continue;
    if (const int barred = headings_barred(agent(), *stance.body, around, *posture); barred > 0)
      hemmed_in.emplace_back(barred, place, *posture);
    else if (has_brought(place, *posture))
      return std::nullopt;
  }
  std::ranges::stable_sort(hemmed_in, {}, [](const auto& one) { return std::get<0>(one); });
  for (const auto& [barred, place, posture] : hemmed_in)
    if (has_brought(place, posture)) return std::nullopt;
  return failure;
}

Failure MotionSequencer::bring() {
  // Move a load that has no carrying posture yet first, so that the body is already at rest for the other.
  std::vector<std::shared_ptr<const Load>> loads;
  for (const Side side : both_sides)
    if (const std::shared_ptr<const Load>& load = agent().loads[side]; load && load->side() == side)
      loads.insert(
          agent().rest.posture.hands[side] == load->grasps.front().closed().shape ? loads.end() : loads.begin(), load);
  for (const std::shared_ptr<const Load>& load : loads)
    if (const Failure failure = bring(*load)) return failure;
  return std::nullopt;
}

}  // namespace crewfit
