#pragma once

#include "kinematics/anthropometry/population.h"

namespace crewfit {

struct FittedPopulation {
  Population population;
  std::vector<std::string> notes;  ///< What was left out or borrowed.
};

bool is_summary_file(const Path& file);

/// Fits a population to surveys, or else to summary statistics. `sex` is for rows that give none.
Result<FittedPopulation> population_from_tables(std::span<const Path> files, std::optional<Sex> sex = {});

}  // namespace crewfit
