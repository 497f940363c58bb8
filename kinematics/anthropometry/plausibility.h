#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/units.h"
#include "kinematics/anthropometry/population.h"

namespace crewfit {

struct Doubt {
  std::size_t dimension = 0;
  bool impossible = false;  ///< Otherwise only unusual.
  std::string reason;       ///< Starts with the dimension's name.
};

// People are judged beside soldiers and beside civilians, and given the benefit of the doubt.

/// Dimensions that hardly anyone has, each taken alone. The impossible come first.
std::vector<Doubt> doubts_about_each(const Dimensions& known, Sex sex);

/// Those, or else the dimension that agrees least with the others, if it hardly can.
std::vector<Doubt> doubts_about(const Dimensions& known, Sex sex);

/// Why a measured row cannot be a person's: a value that no adult has, or an unusual one that the rest contradict.
/// Measured people have slips in them, so one that is usual by itself is let be.
std::optional<Doubt> impossibility_in(const Dimensions& row, Sex sex);

/// How someone is beyond all the soldiers to whom the body's shape and its estimated dimensions were fitted. Empty if
/// they are not.
std::string_view extrapolation_in(const Dimensions& known, Sex sex);

/// "1625 mm" or "62.0 kg". With inches go pounds.
std::string format_dimension(std::size_t dimension, double value, Units units = Units::millimetres);

}  // namespace crewfit
