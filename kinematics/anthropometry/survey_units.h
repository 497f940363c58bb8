#pragma once

#include <optional>
#include <vector>

#include "core/base/result.h"
#include "core/base/units.h"

// A survey's units are seldom stated, so they are found from the middle values of its columns.

namespace crewfit {

/// That in which this is an adult's stature.
std::optional<LengthUnit> unit_of_stature(double median);

/// That which brings a length nearest to the dimension's usual one.
const LengthUnit& likeliest_unit(std::size_t dimension, double value);

/// Kilograms in one, for a column of weights with no stated unit among people of this stature in metres. The error has
/// only its cause.
Result<double> unit_of_weight(double median, double stature);

}  // namespace crewfit
