#pragma once

#include "app/render/camera.h"
#include "app/render/draw_list.h"

namespace crewfit {

/// The oriented bounding box of some crew members, aligned with the heading of the first.
struct CrewSpace {
  Quat heading = Quat::Identity();
  Box box;  ///< In the frame of `heading`.
};

/// Clipping planes that remove the walls and roof on the camera's side of the crew. With `at_midline`, a direct side
/// view is cut at the person's midline instead, to show seat, panel and roof in section.
std::vector<DrawList::Plane> cuts_for(const CrewSpace& crew, const Camera& camera, bool at_midline);

DrawList::Plane plane_of(const SectionPlane& section);

/// The cached outlines where the clipping planes cross the scene. A thin sheet seen edge-on would otherwise vanish.
class SectionLines {
 public:
  const DrawList::Lines& of(const DrawList& list);

 private:
  std::vector<double> cache_key_;
  DrawList::Lines lines_;
};

}  // namespace crewfit
