#pragma once

#include "behaviors/timeline/timeline.h"
#include "core/io/files.h"
#include "kinematics/motion/bvh.h"

namespace crewfit {

/// One member's timeline as a BVH holds it: centimetres, y up, facing +z, and upright when every angle is zero.
Bvh motion_of(const World& world, const Timeline& timeline, std::size_t member);

/// Writes the same in pieces, so that a long timeline is never all in memory.
Status write_motion(const Path& file, const World& world, const Timeline& timeline, std::size_t member);

}  // namespace crewfit
