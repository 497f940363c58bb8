#pragma once

#include "kinematics/capture/footprints.h"

namespace crewfit {

/// The target for one foot in one frame.
struct FootGoal {
  Transform foot;
  double toes = 0.0;
  double looseness = 1.0;  ///< 0 on a footprint, rising to 1 in mid-swing.
  double ground = 0.0;     ///< The sole stays above this height.
};
using FootGoals = PerSide<std::vector<FootGoal>>;

/// On a footprint the foot only rolls about heel or toes. In swing it follows its own path, warped to meet the prints.
FootGoals make_foot_goals(const Body& body, const Take& take, const FootPaths& feet);

/// Leg inverse kinematics that keeps the knee's plane. At the ankle's limit, the ball of the foot stays and the heel
/// moves. Returns the remaining position error, in the world.
Vec3 place_foot(const Body& body, Side side, const FootGoal& goal, Posture& posture);

/// Removes foot skating by `place_foot` in every frame. First it moves the pelvis, lifts the heels and swivels the
/// knees, as little and as smoothly as lets the legs reach.
void lock_feet(const Body& body, FootGoals& goals, Take& take);

}  // namespace crewfit
