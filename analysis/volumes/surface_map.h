#pragma once

#include <map>

#include "world/frame.h"

namespace crewfit {

/// Reachability sampled over the surfaces of some parts of the scene.
struct SurfaceMap {
  struct Place {
    Vec3 point = Vec3::Zero();
    PartId part = no_part;
    double share = 0.0;   ///< The fraction of people who reach it.
    double effort = 0.0;  ///< The mean effort of those who reach it.
  };
  struct Sheet {
    Mesh mesh;                         ///< The part in the world frame, subdivided for vertex colours.
    std::vector<std::int32_t> places;  ///< Each vertex's index into the map's places; -1 outside the region.
  };

  std::vector<Place> places;
  std::map<PartId, Sheet> sheets;
};

/// An unscored map, with one place for each part in each cube of side `spacing`: the vertex nearest to `viewer`.
SurfaceMap blank_map(const World& world, const Frame& frame, std::size_t member, std::span<const PartId> parts,
                     const Box& region, double spacing, const Vec3& viewer);

/// The places that the most people reach, then with the least effort, at least 0.1 m apart.
std::vector<SurfaceMap::Place> best_places(const SurfaceMap& map, std::size_t count = 5);

}  // namespace crewfit
