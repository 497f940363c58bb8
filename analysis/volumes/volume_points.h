#pragma once

#include "analysis/volumes/volumes.h"

namespace crewfit {

/// Gives 1 for each point that is in the volume. A tree is uncertain near its surface, so points there are solved
/// directly for each person. `maker` supplies the operands of a combination.
std::vector<std::uint8_t> which_are_reached(const World& world, const Frame& frame, const ReachVolume& volume,
                                            std::span<const Vec3> points, VolumeMaker& maker);

}  // namespace crewfit
