#pragma once

#include "kinematics/anthropometry/dimensions.h"
#include "kinematics/body/kit.h"
#include "kinematics/skeleton/skeleton.h"

namespace crewfit {

/// Distances from one person's skeleton to their surface, kit included, in metres.
struct Build {
  double hip_above_seat = 0.0;
  double hip_to_buttock = 0.0;  ///< Seated, back to the plate behind the buttocks.
  double hip_to_back = 0.0;     ///< Upright, back to the shoulder blades.
  double seated_breadth = 0.0;
  double knee_front = 0.0;  ///< From the centre of a knee bent to 90 degrees.
  double knee_top = 0.0;
  double ankle_height = 0.0;
  double heel_back = 0.0;  ///< From the ankle.
  double head_back = 0.0;  ///< The x of the back of the skull, at rest.
  double crown = 0.0;      ///< Its standing height, under any helmet.
};

Build build_from(const Dimensions& dimensions, const Kit& kit);

/// Lays out every bone from the person's measurements. Joint ranges and the girdle's rhythm keep their defaults.
Skeleton skeleton_from(Sex sex, const Dimensions& dimensions, const Build& build);

constexpr double radius_of(double circumference) { return circumference / (2 * pi); }

}  // namespace crewfit
