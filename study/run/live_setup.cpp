#include "study/run/live_setup.h"

#include "behaviors/live/virtual_sensors.h"
#include "kinematics/capture/pose_transfer.h"
#include "kinematics/motion/body_path.h"
#include "kinematics/motion/timing.h"
#include "reach/stance/resting_legs.h"
#include "study/run/demonstration.h"

namespace crewfit {
namespace {

/// Pairs of a check and its control, once for each control.
std::vector<std::pair<std::size_t, std::size_t>> hand_checks(const StudyRun& run, std::size_t member) {
  const std::vector<Control>& controls = run.world().layout->controls;
  std::vector<std::pair<std::size_t, std::size_t>> found;
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    const Control* const control = find_named(controls, check.target.name);
    if (check.member != member || check.kind->key != "reach" || !is_arm(check.limb) || control == nullptr) continue;
    const auto index = static_cast<std::size_t>(control - controls.data());
    if (std::ranges::count(found, index, &std::pair<std::size_t, std::size_t>::second) == 0)
      found.emplace_back(i, index);
  }
  return found;
}

}  // namespace

OperatorTracker::Avatar avatar_of(const StudyRun& run, std::size_t member) {
  const Member& who = run.world().crew[member];
  const Posture& start = run.assessment.frame.figures[member].posture;
  if (!who.seat) return {who.body, {heading_of(start), who.position}};
  Vec3 before_seat = start.world_from_root.translation + heading_of(start) * Vec3(0.4, 0, 0);
  before_seat.z() = ground_under_feet(*who.body, start, run.assessment.stances[member].surroundings.hard());
  return {who.body,
          {heading_of(start), before_seat},
          with_knees_apart(*who.body, run.assessment.frame.figures[member],
                           run.assessment.stances[member].surroundings.hard())};
}

SessionLog session_log_for(const StudyRun& run, std::size_t member) {
  std::vector<std::size_t> expected;
  for (const auto& [check, control] : hand_checks(run, member)) expected.push_back(control);
  return {run.world(), run.assessment.frame, member, std::move(expected)};
}

std::vector<SensorFrame> demonstration_for(const StudyRun& run, std::size_t member, double t_pose_seconds) {
  constexpr double rate = 120;
  const auto [body, spot, seated] = avatar_of(run, member);
  if (!seated) return virtual_session(demonstration(), {.t_pose_seconds = t_pose_seconds}).frames;
  Posture last = t_posture(*body);
  last.world_from_root = spot * last.world_from_root;
  std::vector<SensorFrame> frames;
  const auto go_to = [&, &who = *body, &from = spot](const Posture& next, double moving, double staying) {
    for (int i = 0; i < (moving + staying) * rate; ++i) {
      const Pose pose = pose_of(who.skeleton, blend(last, next, minimum_jerk(i / rate / std::max(moving, 1e-9))));
      SensorFrame& frame = frames.emplace_back(SensorFrame{static_cast<double>(frames.size()) / rate});
      for (const Sensor sensor : {Sensor::head, Sensor::waist, Sensor::left_hand, Sensor::right_hand})
        frame.places[sensor] = inverse(from) * pose[worn_on[sensor]] * translation(usual_site(who, sensor));
    }
    last = next;
  };
  go_to(last, 0.0, t_pose_seconds);
  go_to(*seated, 1.5, 1.5);
  int left = 3;
  for (const auto& [check, control] : hand_checks(run, member)) {
    const CheckResult& result = run.assessment.results[check];
    const auto is_this = [&, &name = run.compiled.checks[check].target.name](const HeldLimb& held) {
      return held.target.name == name;
    };
    if (result.verdict != Verdict::pass || std::ranges::any_of(run.world().crew[member].holding, is_this) ||
        left-- <= 0)
      continue;
    go_to(result.posture, 1.0, 0.6);
    go_to(*seated, 1.0, 0.2);
  }
  return frames;
}

}  // namespace crewfit
