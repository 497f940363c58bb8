#pragma once

#include <map>

#include "world/frame.h"

namespace crewfit {

/// Parts of the scene, with who reaches each place on them.
struct SurfaceMap {
  struct Place {
    Vec3 point = Vec3::Zero();
    PartId part = no_part;
    double share = 0.0;   ///< Of the people.
    double effort = 0.0;  ///< The mean, of those who reach it.
  };
  struct Sheet {
    Mesh mesh;                         ///< The part in the world, cut finely enough to be painted.
    std::vector<std::int32_t> places;  ///< For each of its points; -1 outside the region.
  };

  std::vector<Place> places;
  std::map<PartId, Sheet> sheets;
};

/// With one place on each part in each cube of this size: the one that is nearest to `viewer`.
SurfaceMap blank_map(const World& world, const Frame& frame, std::size_t member, std::span<const PartId> parts,
                     const Box& region, double spacing, const Vec3& viewer);

/// Those that the most people reach, and of those the easiest; a hand's breadth apart.
std::vector<SurfaceMap::Place> best_places(const SurfaceMap& map, std::size_t count = 5);

}  // namespace crewfit
