#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// The body of someone whose markers were measured. On stairs and in a squat many people bend their ankles well past
/// the average person's limit, and holding them to it would lift their heels and bend their knees.
inline Body measured_performer(Sex sex, const Dimensions& known) {
  // The heading and elevation of each corner of the left ankle's swing, in degrees. They are estimates.
  constexpr auto swing = std::to_array<std::array<double, 2>>(
      {{0, 58}, {35, 52}, {90, 30}, {150, 38}, {-170, 65}, {-135, 55}, {-90, 42}, {-35, 52}});
  std::array<Vec3, swing.size()> corners;
  std::ranges::transform(swing, corners.begin(),
                         [](const auto& one) { return swing_direction(radians(one[0]), radians(one[1])); });
  const SwingTwistLimit ankle(bone_axis(), corners, {radians(-30), radians(30)}, false);
  Body body = make_body(sex, known);
  body.skeleton.ranges.limbs[LimbId::left_foot].end = ankle;
  body.skeleton.ranges.limbs[LimbId::right_foot].end = ankle.for_other_side();
  return body;
}

}  // namespace crewfit
