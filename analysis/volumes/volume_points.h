#pragma once

#include "analysis/volumes/volumes.h"

namespace crewfit {

/// A one for each point that is in the volume. A tree is unsure near its surface, so there each person is solved
/// afresh. `maker` has the volumes that a combination is made of.
std::vector<std::uint8_t> which_are_reached(const World& world, const Frame& frame, const ReachVolume& volume,
                                            std::span<const Vec3> points, VolumeMaker& maker);

}  // namespace crewfit
