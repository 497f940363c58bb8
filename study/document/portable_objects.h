#pragma once

#include <set>

#include "study/document/study.h"

namespace crewfit {

/// The objects that can be carried: those with a mass, and those that a task takes.
std::set<std::string> portable_object_names(const Study& study);

}  // namespace crewfit
