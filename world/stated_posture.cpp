#include "world/stated_posture.h"

namespace crewfit {

StatedPosture mirrored(const StatedPosture& stated) {
  StatedPosture other{.hands = {{stated.hands[Side::right], stated.hands[Side::left]}}};
  for (std::size_t i = 0; i < joint_motion_count; ++i)
    if (stated.values[i]) other.values[joint_motions()[i].twin] = joint_motions()[i].mirror_sign * *stated.values[i];
  return other;
}

StatedPosture state_posture(const Posture& posture, const Posture& start, const PerSide<std::optional<Grip>>& hands) {
  const JointValues now = joint_values(posture, start);
  const JointValues before = joint_values(start, start);
  const std::vector<JointMotion>& motions = joint_motions();
  const auto step = [&](std::size_t i) { return motions[i].is_length ? 1e-4 : radians(0.05); };
  StatedPosture stated{.hands = hands};
  for (std::size_t moved = 0; moved < joint_motion_count; ++moved) {
    if (std::abs(now[moved] - before[moved]) < step(moved)) continue;
    // A joint's angles are coupled, so state all of them if one has changed.
    for (std::size_t i = 0; i < joint_motion_count; ++i)
      if (motions[i].joint == motions[moved].joint)
        stated.values[i] = motions[i].span.clamp(std::round(now[i] / step(i)) * step(i));
  }
  return stated;
}

bool states_limb(const StatedPosture& stated, LimbId limb) {
  for (std::size_t i = 0; i < joint_motion_count; ++i)
    if (stated.values[i] && joint_motions()[i].limb == limb) return true;
  return false;
}

std::optional<Grip> grip_held(const StatedPosture& stated, LimbId limb) {
  return is_arm(limb) ? stated.hands[side_of(limb)] : Grip::foot;
}

}  // namespace crewfit
