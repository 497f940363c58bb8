#pragma once

#include "world/frame.h"

namespace crewfit {

/// One end of a measurement: a point, some parts of the scene, or a crew member's skin.
struct MeasureEnd {
  std::optional<Vec3> point;
  std::vector<PartId> parts;
  std::optional<std::size_t> member;
  std::string region;  ///< A region of that member's body; empty for the whole.
};

struct Measure {
  std::string name;
  std::array<MeasureEnd, 2> ends;
};

/// The shortest segment between the two ends' surfaces; empty if one has no surface. A shared seat is placed where the
/// member who is measured has it.
std::optional<Segment> take_measure(const Measure& measure, const World& world, const Frame& frame,
                                    std::span<const std::shared_ptr<const Skin>> skins);

/// The regions of the body that have skin.
std::vector<std::string> skin_regions();

}  // namespace crewfit
