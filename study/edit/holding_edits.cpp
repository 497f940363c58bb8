#include "study/edit/holding_edits.h"

#include "study/edit/additions.h"

namespace crewfit {

const Control* control_near(const World& world, const Frame& frame, std::size_t member, LimbId limb,
                            const Vec3& point) {
  const Control* nearest = nullptr;
  double least = 0.05;
  for (const Control& control : world.layout->controls) {
    if (is_arm(limb) == (control.grip == Grip::foot)) continue;
    const Vec3 local = point - control_shift(world, frame, control, member);
    double distance = (control.point_for(local) - local).norm();
    // A site with a position can also be picked through its part, within 150 mm of that position.
    for (const PartId part : control.position ? control.parts : std::vector<PartId>{})
      if ((*control.position - local).norm() < 0.15)
        distance =
            std::min(distance, 0.02 + world.layout->scene.part(part).bounds.exteriorDistance(local) + 0.1 * distance);
    if (distance < least) std::tie(nearest, least) = std::pair(&control, distance);
  }
  return nearest;
}

void hold_control(const Study& study, MemberSpec& member, LimbId limb, const std::string& site) {
  member.holding[index_of(limb)] = Reference{site};
  member.pins[limb].reset();
  StatedPosture stated = posture_of(study, member);
  if (!states_limb(stated, limb) && !(is_arm(limb) && stated.hands[side_of(limb)])) return;
  for (std::size_t i = 0; i < joint_motion_count; ++i)
    if (joint_motions()[i].limb == limb) stated.values[i].reset();
  if (is_arm(limb)) stated.hands[side_of(limb)].reset();
  member.posture = stated;
}

}  // namespace crewfit
