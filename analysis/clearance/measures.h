#pragma once

#include "world/frame.h"

namespace crewfit {

/// A point, some parts of the scene, or a crew member's skin.
struct MeasureEnd {
  std::optional<Vec3> point;
  std::vector<PartId> parts;
  std::optional<std::size_t> member;
  std::string region;  ///< Of that member; empty for all of them.
};

struct Measure {
  std::string name;
  std::array<MeasureEnd, 2> ends;
};

/// The shortest line between the two ends' surfaces, unless one has none. Seats are where the person who is measured
/// has them.
std::optional<Segment> take_measure(const Measure& measure, const World& world, const Frame& frame,
                                    std::span<const std::shared_ptr<const Skin>> skins);

/// The regions of the body that have skin.
std::vector<std::string> skin_regions();

}  // namespace crewfit
