#pragma once

#include "app/render/camera.h"
#include "app/render/draw_list.h"

namespace crewfit {

/// Adds a grid below the camera's target and, if it would hide nothing, a ground plane to receive ambient occlusion.
/// `metre` is the length of one metre in the list's units.
void add_ground(double height, const Camera& camera, DrawList& list, double metre = 1.0);

}  // namespace crewfit
