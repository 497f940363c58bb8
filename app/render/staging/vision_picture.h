#pragma once

#include "app/render/draw_list.h"

namespace crewfit {

/// Cones about the normal line of sight, and a shell round the head wherever nothing outside is seen.
DrawList vision_picture(const Stance& stance, const Scene& scene);

}  // namespace crewfit
