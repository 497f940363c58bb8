#pragma once

#include "kinematics/capture/take.h"
#include "kinematics/motion/foot_placing.h"

namespace crewfit {

/// Each ankle's transform in the world, for each frame.
using FootPaths = PerSide<std::vector<Transform>>;

FootPaths feet_of(const Body& body, std::span<const Posture> postures);

/// Detects foot contacts as the intervals in which a foot is still. Steps, rungs and foot rests count.
PerSide<std::vector<Footprint>> find_footprints(const Body& body, const Take& take, const FootPaths& feet);

/// Shifts the take and its feet vertically to put the floor at zero, and snaps nearby footprints to it.
void settle_on_floor(const Body& body, Take& take, FootPaths& feet);

/// Moves footprints apart where this body's feet would overlap.
void separate_footprints(const Body& body, const FootPaths& feet, Take& take);

}  // namespace crewfit
