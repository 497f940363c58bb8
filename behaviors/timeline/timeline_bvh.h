#pragma once

#include "behaviors/timeline/timeline.h"
#include "core/io/files.h"
#include "kinematics/motion/bvh.h"

namespace crewfit {

/// One member's motion in BVH conventions: centimetres, y up, facing +z, and upright when every angle is zero.
Bvh motion_of(const World& world, const Timeline& timeline, std::size_t member);

/// Streams `motion_of` to a file, so that a long timeline is never all in memory.
Status write_motion(const Path& file, const World& world, const Timeline& timeline, std::size_t member);

}  // namespace crewfit
