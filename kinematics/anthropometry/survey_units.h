#pragma once

#include <optional>
#include <vector>

#include "core/base/result.h"
#include "core/base/units.h"

// A survey's units are seldom stated, so they are inferred from the medians of its columns.

namespace crewfit {

/// The unit in which this median is an adult's stature.
std::optional<LengthUnit> unit_of_stature(double median);

/// The unit that brings a length nearest to the dimension's mean.
const LengthUnit& likeliest_unit(std::size_t dimension, double value);

/// Kilograms per unit for a column of weights, judged by body-mass index at this stature in metres. An error has only
/// `what` set.
Result<double> unit_of_weight(double median, double stature);

}  // namespace crewfit
