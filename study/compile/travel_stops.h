#pragma once

#include "study/document/study.h"
#include "world/world.h"

namespace crewfit {

/// Limits the travel of each seat and adjuster to its collision-free range, and warns of the parts that stop it.
void find_travel_stops(const Study& study, Layout& layout, std::vector<Error>& warnings);

}  // namespace crewfit
