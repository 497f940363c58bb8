#pragma once

#include "study/compile/compile.h"

namespace crewfit {

/// Resolves the reach strategies and the requests for reach volumes. The crew must be compiled first.
Status add_volumes(const Study& study, bool allow_omissions, CompiledStudy& compiled);

}  // namespace crewfit
