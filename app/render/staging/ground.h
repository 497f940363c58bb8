#pragma once

#include "app/render/camera.h"
#include "app/render/draw_list.h"

namespace crewfit {

/// A grid below the camera's target and, if it would hide nothing in the list, a surface for shadows to fall on.
/// `metre` is how long one is in the list.
void add_ground(double height, const Camera& camera, DrawList& list, double metre = 1.0);

}  // namespace crewfit
