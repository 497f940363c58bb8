#include "behaviors/reach/reach_motion.h"

#include <utility>
#include "kinematics/motion/foot_placing.h"
#include "kinematics/motion/timing.h"
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {
namespace {

OperatedParts operated_by(const Aims& aims) {
  OperatedParts operated;
  for (const LimbId limb : all_limbs)
    if (aims[limb] && (aims[limb]->grip == Grip::hand || aims[limb]->grip == Grip::foot))
      operated[limb] = aims[limb]->parts;
  return operated;
}

/// Adds the controls held in the working posture, which a limb starts from or returns to.
OperatedParts operated_by(const Aims& aims, const Figure& rest) {
  OperatedParts operated = operated_by(aims);
  for (const LimbHold& hold : rest.holds)
    for (const AllowedCollision& contact : hold.contacts)
      if (!aims[hold.limb]) operated[hold.limb].push_back(contact.part);
  return operated;
}

/// The movement time. Aiming at a point is slower than going to grasp something or coming back.
double seconds_for(const Aims& aims, double way, double width) {
  const bool is_aimed = std::ranges::any_of(aims, [](const std::optional<Aim>& aim) { return aim && !aim->hand; });
  return is_aimed ? reach_seconds(way, width) : stroke_seconds(way, width);
}

double narrowest(const Aims& aims) {
  double width = any_depth;
  for (const std::optional<Aim>& aim : aims)
    if (aim) width = std::min(width, aim->width);
  return width == any_depth ? default_target_width : width;
}

/// Leaves the head as it is in `from`, for the gaze to control, unless the reach moved the head or the trunk.
Posture with_head_kept(const Stance& stance, Posture posture, const Posture& from) {
  if (largest_turn(stance.figure.posture, posture, only(Channel::head) | only(Channel::trunk)) < 1e-5)
    copy_channels(from, only(Channel::head), posture);
  return posture;
}

/// Replaces each aim at a whole surface by the point that the hand or foot reached.
Aims as_met(const Body& body, const Posture& posture, Aims aims) {
  const Pose pose = pose_of(body.skeleton, posture);
  for (const LimbId limb : all_limbs)
    if (aims[limb] && std::exchange(aims[limb]->surface, std::nullopt))
      aims[limb]->point = pose[end_joint(limb)] * body.effector(aims[limb]->grip, side_of(limb));
  return aims;
}

class ReachPlanner {
 public:
  ReachPlanner(const Stance& stance, const PlanningScene& environment, const SearchOptions& options = {})
      : stance_(stance), body_(*stance.body), environment_(environment), options_(options) {}

  PlanResult<Clip> move(const Posture& from, const Aims& held, const Posture& to, const Aims& aims,
                        double width) const {
    Channels bearing = 0;
    for (const Side side : both_sides)
      if (!stance_.figure.seat && !held[leg_on(side)] && !aims[leg_on(side)]) bearing |= only(leg_on(side));
    PlanFailure why;
    for (const double margin : {PathCollisionChecker::usual_margin, PathCollisionChecker::tight_margin}) {
      PathCollisionChecker checker(body_, environment_, from, to, operated_by(held, stance_.figure),
                                   operated_by(aims, stance_.figure), margin);
      PlanResult<BodyPath> path = plan_move(checker, from, to, bearing, options_);
      if (!path) {
        why = path.error();
        continue;
      }
      const double way = reparameterise(body_, *path);
      return eased_clip(std::move(*path), seconds_for(aims, way, width), stance_.figure.seat);
    }
    return why;
  }

  struct Stop {
    Posture posture;
    Aims aims;
  };

  /// Someone standing moves their weight off a foot before lifting it, and onto it only once it is down.
  void add_weight_shift(const Stop& lifted, std::vector<Stop>& stops) const {
    for (const Side side : both_sides) {
      const LimbId leg = leg_on(side);
      if (stance_.figure.seat || !lifted.aims[leg]) continue;
      Stop shifted = lifted;
      shifted.aims[leg].reset();
      place_foot(body_, side, {stance_.pose[end_joint(leg)], shifted.posture.toes[side]}, shifted.posture,
                 {.swivel = 0.0});
      stops.push_back(std::move(shifted));
    }
  }

  PlanResult<ReachPlan> through(const std::vector<Stop>& asked, double width) const {
    std::vector<Stop> stops{asked.front()};
    for (std::size_t i = 1; i < asked.size(); ++i) {
      const auto stands_on_both = [](const Stop& stop) {
        return !stop.aims[LimbId::left_foot] && !stop.aims[LimbId::right_foot];
      };
      if (stands_on_both(asked[i - 1]) != stands_on_both(asked[i]))
        add_weight_shift(asked[stands_on_both(asked[i]) ? i - 1 : i], stops);
      stops.push_back(asked[i]);
    }
    ReachPlan reaching{.held = as_met(body_, stops.back().posture, stops.back().aims)};
    for (std::size_t i = 1; i < stops.size(); ++i) {
      if (largest_turn(stops[i - 1].posture, stops[i].posture) < 1e-5) continue;
      PlanResult<Clip> clip = move(stops[i - 1].posture, stops[i - 1].aims, stops[i].posture, stops[i].aims,
                                   i + 1 == stops.size() ? width : default_target_width);
      if (!clip) return clip.error();
      reaching.clips.push_back(std::move(*clip));
    }
    return reaching;
  }

 private:
  const Stance& stance_;
  const Body& body_;
  const PlanningScene& environment_;
  SearchOptions options_;
};

/// Tries other goal postures, for when the planner finds no path to the most comfortable one.
std::optional<ReachPlan> by_another_posture(const Stance& stance, const PlanningScene& environment,
                                            const ReachPlanner::Stop& from, const ReachPlanner::Stop& to, double width,
                                            SearchOptions options) {
  options.max_samples = std::min(1500, options.max_samples);
  const ReachPlanner planner(stance, environment, options);
  for (const Posture& posture : other_postures(stance, to.posture, to.aims))
    if (PlanResult<ReachPlan> other =
            planner.through({from, {with_head_kept(stance, posture, from.posture), to.aims}}, width))
      return std::move(*other);
  return std::nullopt;
}

PlanResult<ReachPlan> reach_during_track(const Body& body, const PlanningScene& environment, const Track& track,
                                         const Posture& goal, const Aims& wanted, double seconds) {
  Channels arms = 0;
  for (const Side side : both_sides)
    if (wanted[arm_on(side)]) arms |= only(arm_on(side));
  const double start = track.end() - seconds;

  // The shares follow the reach's minimum-jerk profile, and are turned back into times below.
  BodyPath path;
  const auto frames = static_cast<std::size_t>(std::lround(seconds * frame_rate));
  for (std::size_t i = 0; i <= frames; ++i)
    path.push_back({minimum_jerk(static_cast<double>(i) / static_cast<double>(frames)),
                    track.at(start + static_cast<double>(i) / frame_rate).posture});
  copy_channels(goal, arms, path.back().posture);
  PathCollisionChecker checker(body, environment, path.front().posture, path.back().posture, {}, operated_by(wanted));
  PlanResult<BodyPath> planned = plan_timed_limbs(checker, std::move(path), arms, whole_body & ~arms);
  if (!planned) return planned.error();
  path = std::move(*planned);
  for (PathKey& key : std::span(path).subspan(1, path.size() - 2)) key.share = minimum_jerk_time(key.share);
  for (std::size_t i = 1; i < path.size(); ++i)
    if (largest_turn(path[i - 1].posture, path[i].posture, arms) >
        max_joint_speed * seconds * (path[i].share - path[i - 1].share))
      return PlanFailure{FailureCause::gave_up};
  return ReachPlan{{{.path = std::move(path), .seconds = seconds, .channels = arms, .start = start}},
                   as_met(body, goal, wanted)};
}

bool is_wanted_by_another(const Aim& held, const Aims& wanted) {
  constexpr double same_place = 0.02;
  return std::ranges::any_of(
      wanted, [&](const std::optional<Aim>& aim) { return aim && (aim->point - held.point).norm() < same_place; });
}

/// The sets of aims to try, in order: keeping all that is held, keeping only the feet, and keeping nothing.
std::vector<Aims> ways_to_keep(const Aims& held, const Aims& wanted, bool is_seated) {
  std::vector<Aims> ways;
  std::size_t last_count = all_limbs.size() + 1;
  for (int letting_go = 0; letting_go < 3; ++letting_go) {
    Aims aims = wanted;
    for (const LimbId limb : all_limbs) {
      const bool must_stand_on_it =
          !is_seated && !is_arm(limb) && (wanted[LimbId::left_foot] || wanted[LimbId::right_foot]);
      if (aims[limb] || !held[limb] || must_stand_on_it || is_wanted_by_another(*held[limb], wanted)) continue;
      if (letting_go < (is_arm(limb) ? 1 : 2)) aims[limb] = held[limb];
    }
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(aims, [](const std::optional<Aim>& aim) { return aim.has_value(); }));
    if (std::exchange(last_count, count) != count) ways.push_back(std::move(aims));
  }
  return ways;
}

}  // namespace

PlanResult<Posture> reach_end(const Stance& stance, const Posture& start, const Posture& from, const Aims& aims) {
  const PlanResult<Posture> solved = solve_aims(stance, start, aims);
  return solved ? with_head_kept(stance, *solved, from) : solved;
}

PlanResult<ReachPlan> plan_between(const Stance& stance, const PlanningScene& environment, const Posture& from,
                                   const Aims& held, const Posture& to, const SearchOptions& options) {
  return ReachPlanner(stance, environment, options).through({{from, held}, {to, {}}}, default_target_width);
}

PlanResult<ReachPlan> plan_reach(const Stance& stance, const PlanningScene& environment, const Posture& from,
                                 const Aims& held, const Aims& wanted, const SearchOptions& options) {
  const ReachPlanner planner(stance, environment, options);
  const Posture& rest = stance.figure.posture;
  const bool changes_feet = !stance.figure.seat && ((held[LimbId::left_foot] && wanted[LimbId::right_foot]) ||
                                                    (held[LimbId::right_foot] && wanted[LimbId::left_foot]));
  PlanFailure why;
  for (const Aims& aims : ways_to_keep(held, wanted, stance.figure.seat.has_value())) {
    const PlanResult<Posture> solved = solve_aims(stance, rest, aims);
    if (solved && !is_worth_holding(stance, *solved, wanted)) continue;

    if (!solved) {
      why = solved.error();
      continue;
    }
    const Posture goal = with_head_kept(stance, *solved, from);
    PlanResult<ReachPlan> reaching =
        changes_feet ? why : planner.through({{from, held}, {goal, aims}}, narrowest(wanted));
    if (!reaching && largest_turn(from, rest, below_the_head) > 1e-5)
      reaching = planner.through({{from, held}, {rest, {}}, {goal, aims}}, narrowest(wanted));
    if (reaching) return reaching;
    why = reaching.error();
    if (auto other = changes_feet ? std::nullopt
                                  : by_another_posture(stance, environment, {from, held}, {goal, aims},
                                                       narrowest(wanted), options))
      return std::move(*other);
  }
  return why;
}

PlanResult<ReachPlan> plan_reach_on_the_way(const Stance& stance, const PlanningScene& environment, const Track& track,
                                            double earliest, const Aims& wanted) {
  if (wanted[LimbId::left_foot] || wanted[LimbId::right_foot]) return PlanFailure{FailureCause::balance};
  const Body& body = *stance.body;
  const PlanResult<Posture> goal = solve_aims(
      stance, track.last(), wanted,
      ActiveDofs{.spine = false, .pelvis_tilt = false, .legs = false, .seated = stance.figure.seat.has_value()});
  if (!goal) return goal.error();

  PlanResult<ReachPlan> reaching = PlanFailure{FailureCause::gave_up};
  // Slower than a reach from a standstill, and slower again if the joints' speed limit requires.
  for (const double slowing : {1.3, 1.8, 2.4}) {
    const double seconds = whole_frames(slowing * stroke_seconds(0.5 * body.dimensions["stature"], narrowest(wanted)));
    if (!reaching && track.end() - seconds >= earliest)
      reaching = reach_during_track(body, environment, track, *goal, wanted, seconds);
  }
  return reaching;
}

}  // namespace crewfit
