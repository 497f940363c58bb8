#pragma once

#include "kinematics/motion/body_path.h"

// The feet's motion while someone slides back in a seat or rolls in with it. Each function rewrites one leg between the
// path's two ends, and returns whether the leg can follow.
namespace crewfit {

/// One step to the foot's final place, during the shares `when` of the path. It is planted before and after.
bool step_foot(const Body& body, Side side, Range when, BodyPath& path);

/// The foot leaves the ground at once and moves with the body, as it must if the leg is too short for the floor or the
/// seat rolls. It is let go over the shares `hold` from each end. Half way, it leads the body by `lead`.
bool skim_foot(const Body& body, Side side, Range hold, BodyPath& path, const Vec3& lead = Vec3::Zero());

}  // namespace crewfit
