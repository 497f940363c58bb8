#pragma once

#include "kinematics/capture/footprints.h"

namespace crewfit {

using FootGoals = PerSide<std::vector<FootGoal>>;

/// On a footprint the foot only rolls about heel or toes. In swing it follows its own path, warped to meet the prints.
FootGoals make_foot_goals(const Body& body, const Take& take, const FootPaths& feet);

/// Removes foot skating by `place_foot` in every frame. First it moves the pelvis, lifts the heels and swivels the
/// knees, as little and as smoothly as lets the legs reach.
void lock_feet(const Body& body, FootGoals& goals, Take& take);

}  // namespace crewfit
