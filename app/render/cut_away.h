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

/// Where the cuts pass through the scene. A thin sheet seen edge-on would otherwise vanish.
DrawList::Lines section_lines(const DrawList& list);

/// The first solid thing under a ray, other than what is cut away.
PartId pick(const DrawList& list, const Segment& ray);

}  // namespace crewfit
