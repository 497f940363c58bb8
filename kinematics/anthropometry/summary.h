#pragma once

#include "kinematics/anthropometry/population.h"

// A population as standards print it: a row for each sex and dimension, with its mean and deviation or its percentiles.

namespace crewfit {

bool is_summary_column(std::string_view name);
bool is_summary(std::string_view bytes);

struct Summary {
  Population population;            ///< Its correlations are ANSUR II's.
  std::vector<std::string> unused;  ///< The names of rows that match no known dimension.
};

/// Adds a table of summary statistics to `so_far`. `sex` is for rows that give none.
Result<Summary> parse_summary(std::string_view bytes, const std::string& file, std::optional<Sex> sex = {},
                              Summary so_far = {});

}  // namespace crewfit
