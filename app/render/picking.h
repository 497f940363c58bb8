#pragma once

#include "app/render/draw_list.h"

namespace crewfit {

/// A ray's hit on a draw list, in the world frame unless stated.
struct Pick {
  PartId part = no_part;
  Vec3 point = Vec3::Zero();
  Vec3 normal = Vec3::UnitZ();  ///< Faces the ray's origin.
  Vec3 corner = Vec3::Zero();   ///< The nearest vertex of the triangle that was hit.
  Vec3 in_mesh = Vec3::Zero();  ///< The point in the mesh's frame: for a seat, at its zero position.
};

/// Ray picking: the first solid item hit, ignoring what is clipped away; failing that, the first transparent one.
std::optional<Pick> pick(const DrawList& list, const Segment& ray, bool with_people = true);

}  // namespace crewfit
