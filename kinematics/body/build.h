#pragma once

#include "kinematics/anthropometry/dimensions.h"
#include "kinematics/body/kit.h"
#include "kinematics/skeleton/skeleton.h"

namespace crewfit {

/// Where the surface of one person, kit included, lies round their skeleton. In metres.
struct Build {
  double hip_above_seat = 0.0;
  double hip_to_buttock = 0.0;  ///< Seated, back to the plate behind the buttocks.
  double hip_to_back = 0.0;     ///< Upright, back to the shoulder blades.
  double seated_breadth = 0.0;
  double knee_front = 0.0;  ///< From the centre of a knee bent square.
  double knee_top = 0.0;
  double ankle_height = 0.0;
  double heel_back = 0.0;  ///< From the ankle.
  double head_back = 0.0;  ///< The x of the back of the skull, at rest.
  double crown = 0.0;      ///< Standing, under any helmet.
};

Build build_from(const Dimensions& dimensions, const Kit& kit);

/// Every bone from the person's own measurements. Ranges and the girdle's habit are left at their usual values.
Skeleton skeleton_from(Sex sex, const Dimensions& dimensions, const Build& build);

constexpr double radius_of(double circumference) { return circumference / (2 * pi); }

}  // namespace crewfit
