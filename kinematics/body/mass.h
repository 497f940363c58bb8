#pragma once

#include <array>

#include "kinematics/body/build.h"

namespace crewfit {

struct SegmentMass {
  Joint bone = Joint::humanoid_root;
  double kilograms = 0.0;
  Vec3 centre = Vec3::Zero();  ///< In that joint's frame.
};

/// The pelvis, belly, chest and head, then three segments for each limb.
using Masses = std::array<SegmentMass, 16>;

/// Segment masses and centres by the proportions of de Leva 1996. The weight of kit is not counted.
Masses masses_from(Sex sex, const Dimensions& dimensions, const Build& build, const Skeleton& skeleton);

Vec3 centre_of_mass(const Masses& masses, const Pose& pose);

}  // namespace crewfit
