#include "behaviors/live/live_reach.h"

#include "kinematics/ik/posture_solver.h"
#include "reach/query/reach_query.h"
#include "reach/volume/envelope.h"

namespace crewfit {

Mesh arm_envelope(const Body& body, Side side, Colour colour) {
  const Posture posture = standing_posture(body);
  const Stance strapped{&body, {posture}, pose_of(body.skeleton, posture), Harness::locked};
  return transformed(reach_envelope(strapped, arm_on(side), Grip::fingertip, colour),
                     inverse(strapped.pose[Joint::vt1]));
}

std::vector<std::string> controls_in_reach(const World& world, const Frame& frame, std::size_t member,
                                           const Posture& posture) {
  const Body& body = *world.crew[member].body;
  const Pose pose = pose_of(body.skeleton, posture);
  Surroundings surroundings = scene_around(world, frame, member);
  surroundings.accept_overlaps(body, pose);
  const auto reaches = [&](const Control& control, Side side) {
    const Vec3& shoulder = pose[root_joint(arm_on(side))].translation;
    const Transform place = control_transform(world, frame, control, member);
    const Vec3 point = control.point_for(inverse(place) * shoulder);
    const Grip grip = control.grip.value_or(Grip::fingertip);
    if (grip == Grip::foot || (place * point - shoulder).norm() > 0.6 * body.dimensions["span"]) return false;
    const std::vector<AllowedCollision> contacts =
        allow_any_depth_in(operated_parts(control, point, grip, world.layout->scene));
    const ActiveDofs arms{.spine = false, .pelvis_tilt = false, .legs = false};
    const ReachQuery query(body, surroundings, {posture, std::nullopt, arms}, arm_on(side), grip);
    Goal goal = query.goal_at(place * point, contacts);
    goal.surface = control.surface_at(place);
    return query.solve(goal, {.detail = ReachDetail::verdict, .is_quick = true}).met();
  };
  std::vector<std::string> names;
  for (const Control& control : world.layout->controls)
    if (reaches(control, Side::right) || reaches(control, Side::left)) names.push_back(control.name);
  return names;
}

}  // namespace crewfit
