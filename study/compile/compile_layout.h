#pragma once

#include "study/assets/assets.h"

namespace crewfit {

/// Objects, seats and sites, placed in the world, with their collision trees.
Result<LayoutBuild> compile_layout(const Study& study, Assets& assets, Progress* progress = nullptr);

}  // namespace crewfit
