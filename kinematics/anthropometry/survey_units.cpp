#include "kinematics/anthropometry/survey_units.h"

#include <fmt/format.h>

#include "kinematics/anthropometry/population.h"

namespace crewfit {

std::optional<LengthUnit> unit_of_stature(double median) {
  for (const LengthUnit& unit : length_units)
    if (Range{1.2, 2.3}.contains(median * unit.metres)) return unit;
  return std::nullopt;
}

const LengthUnit& likeliest_unit(std::size_t dimension, double value) {
  const double usual = shipped_population().of(Sex::female).mean.values[dimension];
  return *std::ranges::min_element(
      length_units, {}, [&](const LengthUnit& unit) { return std::abs(std::log(value * unit.metres / usual)); });
}

Result<double> unit_of_weight(double median, double stature) {
  const auto mass_index = [&](double kilograms) { return median * kilograms / (stature * stature); };
  // A body-mass index of 36 is obese, and the same number in pounds gives 16, which is starving. Tenths are ANSUR's.
  if (Range{12, 36}.contains(mass_index(1.0))) return 1.0;
  if (Range{12, 60}.contains(mass_index(0.1))) return 0.1;
  if (Range{19, 45}.contains(mass_index(kilograms_per_pound))) return kilograms_per_pound;
  return Error{.what = fmt::format("{} could be kilograms or pounds; add (kg) or (lb) to the column's name", median)};
}

}  // namespace crewfit
