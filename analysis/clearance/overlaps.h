#pragma once

#include "world/frame.h"

namespace crewfit {

/// A penetration of a person's skin into a part of the scene or another person.
struct Overlap {
  std::string_view region;
  PartId part = no_part;
  double depth = 0.0;  ///< How far the skin must retreat to come free, even through a thin sheet.
  Vec3 point = Vec3::Zero();
  Joint bone = Joint::humanoid_root;
  Vec3 contact_normal = Vec3::Zero();
  double give = 0.0;  ///< The depth that soft tissue and cushions can absorb.

  double excess() const { return depth - give; }
};

/// A shallower overlap, in metres, counts as touching.
constexpr double least_reported_overlap = 0.004;
/// A person's own seat is soft, so an overlap with it is reported only beyond this.
constexpr double least_reported_seat_overlap = 0.03;

/// How far the soft tissue over a bone can compress before the person does not fit, in metres.
double flesh_give(Joint bone);

enum class Overlaps : std::uint8_t { all, beyond_flesh };

/// A member's overlaps, deepest first, measured on the skin; those with other crew are measured on capsules. Someone
/// wholly inside a solid overlaps it by the distance from their pelvis to its surface.
std::vector<Overlap> find_overlaps(const World& world, const Frame& frame, std::size_t member, const Skin& skin,
                                   Overlaps which = Overlaps::all);

/// The overlaps with these obstacles alone that are deeper than soft tissue can absorb.
std::vector<Overlap> overlaps_beyond_flesh(const Body& body, const Skin& skin, const Figure& figure,
                                           const Obstacles& obstacles);

}  // namespace crewfit
