#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/units.h"
#include "kinematics/anthropometry/population.h"

namespace crewfit {

/// A body dimension that is statistically implausible.
struct Outlier {
  std::size_t dimension = 0;
  bool impossible = false;  ///< Otherwise only unusual.
  std::string reason;       ///< Starts with the dimension's name.
};

// People are compared with both soldiers and civilians, and the milder verdict is taken.

/// Dimensions that are outliers each taken alone. The impossible come first.
std::vector<Outlier> find_univariate_outliers(const Dimensions& known, Sex sex);

/// The univariate outliers, preceded by the dimension that the others predict worst, if that is an outlier.
std::vector<Outlier> find_outliers(const Dimensions& known, Sex sex);

/// Why a measured row cannot be a person's: a value that no adult has, or an unusual one that the rest contradict.
/// Surveys have measurement errors, so a value that is usual by itself is always accepted.
std::optional<Outlier> impossibility_in(const Dimensions& row, Sex sex);

/// "heavier", "shorter" or "taller" if someone is outside the range of the soldiers to whom the body model was fitted.
/// Otherwise empty.
std::string_view extrapolation_in(const Dimensions& known, Sex sex);

/// "1625 mm" or "62.0 kg". Weight is in pounds if lengths are in inches.
std::string format_dimension(std::size_t dimension, double value, Units units = Units::millimetres);

}  // namespace crewfit
