#pragma once

#include "kinematics/anthropometry/population.h"

namespace crewfit {

std::string format_population(const Population& population);
Result<Population> parse_population(std::string_view bytes, const std::string& file);
/// A model file, or a table, to which one is fitted.
Result<Population> read_population(const Path& file);

}  // namespace crewfit
