#include "behaviors/tasks/touching_up.h"

#include "kinematics/motion/timing.h"

namespace crewfit {
namespace {

std::optional<PlanFailure> collision_during(const MultiAgentPlanner& planner, const Timeline& timeline,
                                            std::size_t member, Range span) {
  const World& world = planner.world();
  const Body& body = planner.bare_body(member);
  const int tests = std::max(1, static_cast<int>(span.width() * 2 * frame_rate));
  for (int test = 0; test <= tests; ++test) {
    const double time = std::lerp(span.low, span.high, test / static_cast<double>(tests));
    const Figure plain = timeline.rows[member].track.at(time);
    const Frame frame = timeline.frame_at(world, time);
    PlanningScene environment{scene_around(world, frame, member).with_firm_seat().hard()};
    for (std::size_t other = 0; other < world.crew.size(); ++other) {
      const Posture& theirs = frame.figures[other].posture;
      if (world.are_alternatives(member, other) ||
          (theirs.world_from_root.translation - plain.posture.world_from_root.translation).norm() > 3)
        continue;
      const Pose pose = pose_of(planner.bare_body(other).skeleton, theirs);
      for (const BodyCapsule& own : planner.bare_body(other).capsules.all)
        environment.people.push_back({own.placed(pose), part_for_member(other)});
    }
    PathCollisionChecker checker(body, environment, plain.posture, plain.posture, {}, {},
                                 PathCollisionChecker::tight_margin);
    checker.self_overlap_slack = 0.012;
    if (const auto met = checker.check_body(pose_of(body.skeleton, frame.figures[member].posture))) return met;
  }
  return std::nullopt;
}

constexpr double quickest_fade = 0.2;

/// Fails if the touch-ups move a reach off its target as it ends, or overlap a manipulation task.
std::optional<PlanFailure> off_target(const World& world, const Timeline& timeline, std::size_t member) {
  const Member& who = world.crew[member];
  const Timeline::Row& row = timeline.rows[member];
  for (std::size_t i = 0; i < who.tasks.size(); ++i) {
    const Task& task = who.tasks[i];
    const auto overlaps = [&](const TimedTouchUp& touch_up) {
      return touch_up.span.low < row.outcomes[i].end - 1e-6 && touch_up.span.high > row.outcomes[i].start + 1e-6;
    };
    // A touch-up here would pull a hand off its handle.
    if (is_reasoned(task.verb) && !row.outcomes[i].failure && std::ranges::any_of(row.touch_ups, overlaps))
      return PlanFailure{FailureCause::hand_busy};
    if (task.verb != Verb::reach || row.outcomes[i].failure) continue;
    const auto end_in = [&](const Figure& figure) {
      return pose_of(who.body->skeleton, figure.posture)[end_joint(task.limb)] *
             who.body->effector(task.grip, side_of(task.limb));
    };
    const double time = row.outcomes[i].end;
    if (const double off = (end_in(timeline.figure_at(world, member, time)) - end_in(row.track.at(time))).norm();
        off > 0.002)
      return PlanFailure{.cause = FailureCause::too_far, .shortfall = off};
  }
  return std::nullopt;
}

}  // namespace

void add_touch_ups(const MultiAgentPlanner& planner, Timeline& timeline) {
  for (std::size_t member = 0; member < timeline.rows.size(); ++member) {
    Timeline::Row& row = timeline.rows[member];
    const std::vector<Task>& tasks = planner.world().crew[member].tasks;
    for (std::size_t index = 0; index < tasks.size(); ++index)
      for (const TouchUp& touch_up : tasks[index].touch_ups) {
        const std::vector<TimedTouchUp> before = row.touch_ups;
        const double time = std::lerp(row.outcomes[index].start, row.outcomes[index].end, touch_up.phase);
        const auto added = row.touch_ups.insert(std::ranges::upper_bound(row.touch_ups, time, {}, &TimedTouchUp::time),
                                                {time, {}, touch_up.changes});
        if (tasks[index].verb == Verb::reach && row.outcomes[index].end - time > quickest_fade)
          added->latest = row.outcomes[index].end;
        set_spans(row.touch_ups);
        std::optional<PlanFailure> met = off_target(planner.world(), timeline, member);
        if (!met) met = collision_during(planner, timeline, member, added->span);
        if (!met) continue;
        row.touch_ups = before;
        timeline.rejected_touch_ups.push_back({member, index, *met});
      }
  }
}

}  // namespace crewfit
