#pragma once

#include "core/base/result.h"
#include "world/world.h"

namespace crewfit {

struct FoundSeat {
  Transform world_from_seat;  ///< At the sit point, with z up and x the way that the occupant faces.
  Seat seat;
  PartId under_sitter = no_part;
  std::vector<PartId> parts;  ///< Empty if the seat is only a region of a larger part, such as the whole cabin.
};

/// Detects a seat from one world point on its pan and one on its backrest, with all seats at their zero positions. Ray
/// casts across both cushions find the midline, and a line is fitted to each where it supports the body.
Result<FoundSeat> find_seat(const Scene& scene, const Vec3& on_pan, const Vec3& on_back);

}  // namespace crewfit
