#pragma once

#include "app/render/draw_list.h"

namespace crewfit {

/// Draws 15° and 30° cones about the normal line of sight, and hatches the directions with no outside view.
DrawList vision_picture(const Stance& stance, const Scene& scene);

}  // namespace crewfit
