#pragma once

#include "app/render/draw_list.h"

namespace crewfit {

struct Pick {
  PartId part = no_part;
  Vec3 point = Vec3::Zero();
  Vec3 normal = Vec3::UnitZ();  ///< Towards the ray's start.
  Vec3 corner = Vec3::Zero();   ///< The nearest of the triangle that was hit.
  Vec3 in_mesh = Vec3::Zero();  ///< The point before its item was placed: for a seat, at its zero position.
};

/// The first solid thing under a ray, other than what is cut away; failing that, the first see-through thing.
std::optional<Pick> pick(const DrawList& list, const Segment& ray, bool with_people = true);

}  // namespace crewfit
