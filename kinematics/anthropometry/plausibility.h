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

/// Dimensions that hardly anyone has, each taken alone. The impossible come first.
std::vector<Doubt> doubts_about_each(const Dimensions& known, const Distribution& distribution);

/// Those, or else the dimension that agrees least with the others, if it hardly can.
std::vector<Doubt> doubts_about(const Dimensions& known, const Distribution& distribution);

/// Why a measured row cannot be a person's: a value that no adult has, or an unusual one that the rest contradict.
/// Measured people have slips in them, so one that is usual by itself is let be.
std::optional<Doubt> impossibility_in(const Dimensions& row, const Distribution& distribution);

/// "1625 mm" or "62.0 kg". With inches go pounds.
std::string format_dimension(std::size_t dimension, double value, Units units = Units::millimetres);

}  // namespace crewfit
