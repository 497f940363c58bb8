#pragma once

#include "study/compile/compile.h"
#include "study/compile/part_lookup.h"

namespace crewfit {

/// Resolves the reach strategies and the requests for reach volumes. The crew must be compiled first.
Status add_volumes(const Study& study, const PartLookup& lookup, CompiledStudy& compiled);

}  // namespace crewfit
