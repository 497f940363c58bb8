#pragma once

#include "study/edit/element.h"

namespace crewfit {

/// Adds a reach volume of the right hand, with the default strategy.
Element add_volume(Study& study, const std::string& who);

/// Copies the named volume once for each strategy that suits its person, and returns the copies' names.
std::vector<std::string> add_volume_for_each_strategy(Study& study, const std::string& name);

Element combine_volumes(Study& study, Combination how, const std::vector<std::string>& names);

}  // namespace crewfit
