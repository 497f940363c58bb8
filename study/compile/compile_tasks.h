#pragma once

#include "study/compile/compile.h"
#include "study/document/study.h"
#include "world/world.h"

namespace crewfit {

/// Resolves each member's tasks. The whole crew must be compiled first.
Status add_tasks(const Study& study, World& world);

/// Reads the motion captures that tasks play, and the rigged figures that replace members' skins.
Status add_captures(const Study& study, Assets& assets, CompiledStudy& compiled);

}  // namespace crewfit
