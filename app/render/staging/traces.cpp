#include "app/render/staging/traces.h"

#include "kinematics/motion/timing.h"

namespace crewfit {

DrawList::Lines traces_of(const StudyRun& run, std::size_t member) {
  const Member& who = run.world().crew[member];
  DrawList::Lines lines{.colour = {0.85F, 0.2F, 0.55F}};
  for (std::size_t i = 0; i < who.tasks.size(); ++i) {
    const Task& task = who.tasks[i];
    const TaskOutcome& outcome = run.timeline.rows[member].outcomes[i];
    if (task.verb == Verb::look || task.verb == Verb::wait || is_reasoned(task.verb)) continue;
    const auto point_at = [&](long frame) -> Vec3f {
      const Pose pose = pose_of(
          who.body->skeleton,
          run.timeline.figure_at(run.world(), member, outcome.start + static_cast<double>(frame) / frame_rate).posture);
      if (task.verb != Verb::reach) return pose[Joint::humanoid_root].translation.cast<float>();
      return (pose[end_joint(task.limb)] * who.body->effector(task.grip, side_of(task.limb))).cast<float>();
    };
    Vec3f before = point_at(0);
    for (long frame = 1; frame <= std::lround((outcome.end - outcome.start) * frame_rate); ++frame) {
      lines.ends.push_back(before);
      lines.ends.push_back(before = point_at(frame));
    }
  }
  return lines;
}

}  // namespace crewfit
