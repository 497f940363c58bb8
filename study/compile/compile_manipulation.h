#pragma once

#include "study/document/study.h"
#include "world/world.h"

namespace crewfit {

/// Resolves a manipulation task's object and destination. Then runs the first two phases of the Object Specific
/// Reasoner: selects an outline by the verb and the object's category, and expands it into motions.
Status resolve_manipulation(const Study& study, const Layout& layout, const TaskSpec& spec, Task& task);

}  // namespace crewfit
