#pragma once

#include "kinematics/anthropometry/population.h"

namespace crewfit {

std::string format_population(const Population& population);
Result<Population> parse_population(std::string_view bytes, const std::string& file);
/// Reads a model file, or fits a model to a table.
Result<Population> read_population(const Path& file);

}  // namespace crewfit
