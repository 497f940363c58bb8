#include "behaviors/live/live_reach.h"

#include "behaviors/reach/envelope.h"
#include "kinematics/solver/posture_solver.h"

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
    const Transform place = control_place(world, frame, control, member);
    const Vec3 point = control.point_for(inverse(place) * shoulder);
    const Grip grip = control.grip.value_or(Grip::fingertip);
    if (grip == Grip::foot || (place * point - shoulder).norm() > 0.6 * body.dimensions["span"]) return false;
    std::vector<Allowance> contacts;
    for (const PartId part : parts_worked(control, point, grip, world.layout->scene))
      contacts.push_back({part, any_depth});
    const Goal goal{.part = end_of(arm_on(side)), .place = Locus{place * point}, .grip = grip, .contacts = contacts};
    const Result<PostureSolution> solution =
        solve_posture(body, posture,
                      {.goals = {&goal, 1},
                       .freedom = {.spine = false, .pelvis_tilt = false, .legs = false},
                       .surroundings = &surroundings,
                       .is_hurried = true});
    return solution && solution->met();
  };
  std::vector<std::string> names;
  for (const Control& control : world.layout->controls)
    if (reaches(control, Side::right) || reaches(control, Side::left)) names.push_back(control.name);
  return names;
}

}  // namespace crewfit
