#pragma once

#include "core/io/json_reader.h"
#include "study/document/study.h"

namespace crewfit {

constexpr std::size_t moving_part_limit = 1000;
constexpr std::size_t state_limit = 200;

/// Checks an object's states, moving parts, sites and outlines against each other. `file` is the object in its file.
void check_smart_object(const JsonReader& file, const ObjectSpec& object);

void check_variables_are_declared(const JsonReader& variables, const StateMachine& machine);

}  // namespace crewfit
