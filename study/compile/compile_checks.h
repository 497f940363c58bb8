#pragma once

#include "study/compile/compile.h"
#include "study/compile/part_lookup.h"

namespace crewfit {

/// Compiles one `Check` for each person that a check names. The crew must be compiled first.
Status add_checks(const Study& study, const PartLookup& lookup, CompiledStudy& compiled);

}  // namespace crewfit
