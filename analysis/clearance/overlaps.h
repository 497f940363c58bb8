#pragma once

#include "world/frame.h"

namespace crewfit {

/// A place where a person's skin is in something.
struct Overlap {
  std::string_view region;
  PartId part = no_part;
  double depth = 0.0;  ///< How far the skin must retreat to come free, even through a thin sheet.
  Vec3 point = Vec3::Zero();
  Joint bone = Joint::humanoid_root;
  Vec3 way_out = Vec3::Zero();
  double give = 0.0;  ///< How much of the depth flesh and cushions take up.

  double excess() const { return depth - give; }
};

/// Less than this is a touch.
constexpr double least_reported_overlap = 0.004;
/// A person's own seat is soft, and is reported only beyond this.
constexpr double least_reported_seat_overlap = 0.03;

/// How far the flesh over a bone gives before the person can be said not to fit, in metres.
double flesh_give(Joint bone);

enum class Overlaps : std::uint8_t { all, beyond_flesh };

/// Measured on the skin itself, the deepest first. Overlaps with other crew are measured on their capsules. Someone
/// wholly inside a solid overlaps it by as far as their pelvis is from its surface.
std::vector<Overlap> find_overlaps(const World& world, const Frame& frame, std::size_t member, const Skin& skin,
                                   Overlaps which = Overlaps::all);

/// The same, against these obstacles alone.
std::vector<Overlap> overlaps_beyond_flesh(const Body& body, const Skin& skin, const Figure& figure,
                                           const Obstacles& obstacles);

}  // namespace crewfit
