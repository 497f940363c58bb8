#pragma once

#include "smartobjects/solid.h"

namespace crewfit {

/// A candidate grasp location on an object, with the local shape and axes.
struct GraspSite {
  enum class Shape : std::uint8_t { rod, lump, rim };

  std::string name;
  Shape shape = Shape::rod;
  Vec3 centre = Vec3::Zero();
  Vec3 axis = Vec3::UnitX();    ///< On a handle, towards the working end, where the thumb goes.
  Vec3 across = Vec3::UnitY();  ///< The wider axis of the cross-section; for a rim, outwards.
  std::optional<Vec3> front;    ///< Where the knuckles face when it is used.
  bool is_handle = false;
  bool is_proposed = false;
};

/// A site centred in the cross-section near this point. If no axis is given, it points towards the `weight`'s centre.
GraspSite site_near(const Solid& solid, const Vec3& point, const std::optional<Vec3>& axis, const Vec3& weight);

/// Moves a point by mean shift to where a fist has the solid all through it, and is not over the end of a handle.
Vec3 away_from_ends(const Solid& solid, Vec3 point);

/// Proposes sites from the shape alone: at the centre of mass, along the longest axis, and round the rim of an open
/// container. On a long object, the best shaft site is marked as its handle.
std::vector<GraspSite> proposed_sites(const Solid& solid, const Vec3& weight);

/// The object's cross-section at a site, for one direction of approach.
struct CrossSection {
  Vec3 centre = Vec3::Zero();
  double width = 0.0;  ///< Perpendicular to the approach and to the line of the knuckles.
  Range depth;         ///< Along the approach, from the centre.
};

CrossSection section_at(const Solid& solid, const GraspSite& site, const Vec3& knuckles, const Vec3& approach);

}  // namespace crewfit
