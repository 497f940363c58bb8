#pragma once

#include "kinematics/motion/body_path.h"

// Where the feet go while someone slides back in a seat. Each rewrites one leg between the path's two ends, and gives
// whether the leg can do it.
namespace crewfit {

/// The foot stays planted but for these shares of the path, in which it is lifted to its last place.
bool step_foot(const Body& body, Side side, double ground, Range when, BodyPath& path);

/// The foot leaves the ground at once and goes with the body, as that of a leg too short for the floor must.
bool swing_foot(const Body& body, Side side, double ground, BodyPath& path);

}  // namespace crewfit
