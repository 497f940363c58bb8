#pragma once

#include "behaviors/world/world.h"
#include "study/document/study.h"

namespace crewfit {

/// Gives the world's crew, who must all be there, their tasks.
Status add_tasks(const Study& study, World& world);

}  // namespace crewfit
