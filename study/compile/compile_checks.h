#pragma once

#include "study/compile/compile.h"

namespace crewfit {

/// Compiles one `Check` for each person that a check names. The crew must be compiled first.
Status add_checks(const Study& study, bool allow_omissions, CompiledStudy& compiled);

}  // namespace crewfit
