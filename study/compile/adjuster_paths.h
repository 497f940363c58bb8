#pragma once

#include "study/compile/compile.h"

namespace crewfit {

/// The seat search takes an adjuster's whole travel to be free. This warns of each fixed part that it runs into.
void warn_of_adjuster_paths(const Study& study, CompiledStudy& compiled);

}  // namespace crewfit
