#pragma once

#include <set>

#include "study/document/study.h"

namespace crewfit {

/// The objects that can be carried: those with a mass, and those that a task takes.
std::set<std::string> portable_object_names(const Study& study);

/// The strategies that ship, and then the study's own.
std::vector<Strategy> strategies_of(const Study& study);

/// Whether a reference such as "cabin" or "cabin/Yoke" names this object or its parts.
bool is_of_object(const Reference& parts, const std::string& object);

/// The people whom a check names, or the whole crew if it names nobody.
std::vector<Reference> people_checked(const Study& study, const CheckSpec& check);

/// The strategies that suit this member, who is either seated or standing.
std::vector<std::string> strategy_names_for(const Study& study, const std::string& who);

}  // namespace crewfit
