#pragma once

#include <set>

#include "study/compile/compile.h"

namespace crewfit {

/// The fixed parts that a seat runs into between the corners of its travel, but not at zero.
std::set<PartId> met_by_seat(const Layout& layout, std::size_t seat);

/// The seat search takes an adjuster's whole travel to be free. This warns of each fixed part that it runs into.
void warn_of_adjuster_paths(const Study& study, CompiledStudy& compiled);

}  // namespace crewfit
