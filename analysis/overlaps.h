#pragma once

#include "behaviors/world/frame.h"

namespace crewfit {

/// A place where a person does not fit.
struct Overlap {
  std::string_view region;
  PartId part = no_part;
  double depth = 0.0;  ///< How far the skin must retreat to come free, even through a thin sheet.
  Vec3 point = Vec3::Zero();
};

/// Less than this is a touch.
constexpr double least_reported_overlap = 0.004;
/// A person's own seat is soft, and is reported only beyond this.
constexpr double least_reported_seat_overlap = 0.03;

/// Measured on the skin itself, the deepest first. Overlaps with other crew are measured on their capsules.
std::vector<Overlap> find_overlaps(const World& world, const Frame& frame, std::size_t member, const Skin& skin);

}  // namespace crewfit
