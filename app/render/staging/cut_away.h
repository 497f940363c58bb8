#pragma once

#include "app/render/camera.h"
#include "app/render/draw_list.h"

namespace crewfit {

/// The space that some people take up, squared to the way that the first of them faces.
struct CrewSpace {
  Quat heading = Quat::Identity();
  Box box;  ///< In that frame.
};

/// Planes that take away the walls and roof on the camera's side of the crew. Looked at squarely from the side, one
/// person is cut at their midline instead, to show seat, panel and roof in section.
std::vector<DrawList::Plane> cuts_for(const CrewSpace& crew, const Camera& camera, bool at_midline);

DrawList::Plane plane_of(const SectionPlane& section);

/// Where the cuts pass through the scene. A thin sheet seen edge-on would otherwise vanish. The last answer is kept.
class SectionLines {
 public:
  const DrawList::Lines& of(const DrawList& list);

 private:
  std::vector<double> question_;
  DrawList::Lines lines_;
};

}  // namespace crewfit
