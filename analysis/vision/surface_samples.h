#pragma once

#include "core/collision/obstacles.h"

namespace crewfit {

/// Points spread evenly over a target as it appears from one viewpoint.
struct SurfaceSamples {
  struct Sample {
    Vec3 point;
    Vec3 normal;
    Vec3 offset;  ///< From the middle of the target, across the line of sight, as a share of its size.
  };

  std::vector<Sample> all;
  double size = 0.0;  ///< The target's angular size, in radians.
};

/// Casts a grid of rays at these parts, which lie within `bounds`. Nothing else stops a ray.
SurfaceSamples sample_surface(const Obstacles& solids, std::span<const PartId> parts, const Box& bounds,
                              const Vec3& viewpoint);

}  // namespace crewfit
