#include "behaviors/reach/reach_motion.h"

#include <utility>
#include "kinematics/ik/limb_placing.h"
#include "kinematics/motion/timing.h"
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {
namespace {

constexpr double tight_margin = 0.002;

Worked worked_by(const Aims& aims) {
  Worked worked;
  for (const LimbId limb : all_limbs)
    if (aims[limb] && (aims[limb]->grip == Grip::hand || aims[limb]->grip == Grip::foot))
      worked[limb] = aims[limb]->parts;
  return worked;
}

/// Adds the controls held in the working posture, which a limb starts from or returns to.
Worked worked_by(const Aims& aims, const Figure& rest) {
  Worked worked = worked_by(aims);
  for (const LimbHold& hold : rest.holds)
    for (const Allowance& contact : hold.contacts)
      if (!aims[hold.limb]) worked[hold.limb].push_back(contact.part);
  return worked;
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
  return width == any_depth ? usual_target_width : width;
}

/// Leaves the head as it is in `from`, for the gaze to control, unless the reach moved the head or the trunk.
Posture with_head_kept(const Stance& stance, Posture posture, const Posture& from) {
  if (largest_turn(stance.figure.posture, posture, only(Channel::head) | only(Channel::trunk)) < 1e-5)
    blend(from, from, 0.0, only(Channel::head), posture);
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
  ReachPlanner(const Stance& stance, const Room& room, const SearchOptions& options = {})
      : stance_(stance), body_(*stance.body), room_(room), options_(options) {}

  Planned<Clip> move(const Posture& from, const Aims& held, const Posture& to, const Aims& aims, double width) const {
    Channels bearing = 0;
    for (const Side side : both_sides)
      if (!stance_.figure.seat && !held[leg_on(side)] && !aims[leg_on(side)]) bearing |= only(leg_on(side));
    Hindrance why;
    for (const double margin : {PathClearance::usual_margin, tight_margin}) {
      PathClearance clearance(body_, room_, from, to, worked_by(held, stance_.figure), worked_by(aims, stance_.figure),
                              margin);
      Planned<BodyPath> path = plan_move(clearance, from, to, bearing, options_);
      if (!path) {
        why = path.hindrance();
        continue;
      }
      const double way = even_out(body_, *path);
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
      Pose pose = pose_of(body_.skeleton, shifted.posture);
      hold_end(body_, leg, stance_.pose[end_joint(leg)], 0.0, shifted.posture, pose);
      stops.push_back(std::move(shifted));
    }
  }

  Planned<Reaching> through(const std::vector<Stop>& asked, double width) const {
    std::vector<Stop> stops{asked.front()};
    for (std::size_t i = 1; i < asked.size(); ++i) {
      const auto stands_on_both = [](const Stop& stop) {
        return !stop.aims[LimbId::left_foot] && !stop.aims[LimbId::right_foot];
      };
      if (stands_on_both(asked[i - 1]) != stands_on_both(asked[i]))
        add_weight_shift(asked[stands_on_both(asked[i]) ? i - 1 : i], stops);
      stops.push_back(asked[i]);
    }
    Reaching reaching{.held = as_met(body_, stops.back().posture, stops.back().aims)};
    for (std::size_t i = 1; i < stops.size(); ++i) {
      if (largest_turn(stops[i - 1].posture, stops[i].posture) < 1e-5) continue;
      Planned<Clip> clip = move(stops[i - 1].posture, stops[i - 1].aims, stops[i].posture, stops[i].aims,
                                i + 1 == stops.size() ? width : usual_target_width);
      if (!clip) return clip.hindrance();
      reaching.clips.push_back(std::move(*clip));
    }
    return reaching;
  }

 private:
  const Stance& stance_;
  const Body& body_;
  const Room& room_;
  SearchOptions options_;
};

/// Tries other goal postures, for when the planner finds no path to the most comfortable one.
std::optional<Reaching> by_another_posture(const Stance& stance, const Room& room, const ReachPlanner::Stop& from,
                                           const ReachPlanner::Stop& to, double width, SearchOptions options) {
  options.patience = std::min(1500, options.patience);
  const ReachPlanner planner(stance, room, options);
  for (const Posture& posture : other_postures(stance, to.posture, to.aims))
    if (Planned<Reaching> other =
            planner.through({from, {with_head_kept(stance, posture, from.posture), to.aims}}, width))
      return std::move(*other);
  return std::nullopt;
}

Planned<Reaching> as_the_track_ends(const Body& body, const Room& room, const Track& track, const Posture& goal,
                                    const Aims& wanted, double seconds) {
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
  blend(goal, goal, 0.0, arms, path.back().posture);
  PathClearance clearance(body, room, path.front().posture, path.back().posture, {}, worked_by(wanted));
  Planned<BodyPath> planned = plan_in_time(clearance, std::move(path), arms, whole_body & ~arms);
  if (!planned) return planned.hindrance();
  path = std::move(*planned);
  for (PathKey& key : std::span(path).subspan(1, path.size() - 2)) key.share = minimum_jerk_time(key.share);
  for (std::size_t i = 1; i < path.size(); ++i)
    if (largest_turn(path[i - 1].posture, path[i].posture, arms) >
        fastest_joint * seconds * (path[i].share - path[i - 1].share))
      return Hindrance{Trouble::gave_up};
  return Reaching{{{.path = std::move(path), .seconds = seconds, .channels = arms, .start = start}},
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

Planned<Posture> reach_end(const Stance& stance, const Posture& start, const Posture& from, const Aims& aims) {
  const Planned<Posture> solved = posture_meeting(stance, start, aims);
  return solved ? with_head_kept(stance, *solved, from) : solved;
}

Planned<Reaching> plan_between(const Stance& stance, const Room& room, const Posture& from, const Aims& held,
                               const Posture& to, const SearchOptions& options) {
  return ReachPlanner(stance, room, options).through({{from, held}, {to, {}}}, usual_target_width);
}

Planned<Reaching> plan_reach(const Stance& stance, const Room& room, const Posture& from, const Aims& held,
                             const Aims& wanted, const SearchOptions& options) {
  const ReachPlanner planner(stance, room, options);
  const Posture& rest = stance.figure.posture;
  const bool changes_feet = !stance.figure.seat && ((held[LimbId::left_foot] && wanted[LimbId::right_foot]) ||
                                                    (held[LimbId::right_foot] && wanted[LimbId::left_foot]));
  Hindrance why;
  for (const Aims& aims : ways_to_keep(held, wanted, stance.figure.seat.has_value())) {
    const Planned<Posture> solved = posture_meeting(stance, rest, aims);
    if (solved && !is_worth_holding(stance, *solved, wanted)) continue;

    if (!solved) {
      why = solved.hindrance();
      continue;
    }
    const Posture goal = with_head_kept(stance, *solved, from);
    Planned<Reaching> reaching = changes_feet ? why : planner.through({{from, held}, {goal, aims}}, narrowest(wanted));
    if (!reaching && largest_turn(from, rest, below_the_head) > 1e-5)
      reaching = planner.through({{from, held}, {rest, {}}, {goal, aims}}, narrowest(wanted));
    if (reaching) return reaching;
    why = reaching.hindrance();
    if (auto other = changes_feet
                         ? std::nullopt
                         : by_another_posture(stance, room, {from, held}, {goal, aims}, narrowest(wanted), options))
      return std::move(*other);
  }
  return why;
}

Planned<Reaching> plan_return(const Stance& stance, const Room& room, const Posture& from, const Aims& held) {
  return plan_between(stance, room, from, held, stance.figure.posture);
}

Planned<Reaching> plan_reach_on_the_way(const Stance& stance, const Room& room, const Track& track, double earliest,
                                        const Aims& wanted) {
  if (wanted[LimbId::left_foot] || wanted[LimbId::right_foot]) return Hindrance{Trouble::balance};
  const Body& body = *stance.body;
  const Planned<Posture> goal = posture_meeting(
      stance, track.last(), wanted,
      Freedom{.spine = false, .pelvis_tilt = false, .legs = false, .seated = stance.figure.seat.has_value()});
  if (!goal) return goal.hindrance();

  Planned<Reaching> reaching = Hindrance{Trouble::gave_up};
  // Slower than a reach from a standstill, and slower again if the joints' speed limit requires.
  for (const double slowing : {1.3, 1.8, 2.4}) {
    const double seconds = whole_frames(slowing * stroke_seconds(0.5 * body.dimensions["stature"], narrowest(wanted)));
    if (!reaching && track.end() - seconds >= earliest)
      reaching = as_the_track_ends(body, room, track, *goal, wanted, seconds);
  }
  return reaching;
}

}  // namespace crewfit
