#include "core/base/units.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/text.h"

namespace crewfit {

std::optional<double> metres_per(std::string_view unit) {
  constexpr std::array<LengthUnit, 9> names{{{"metre", 1.0},
                                             {"meter", 1.0},
                                             {"centimetre", 0.01},
                                             {"centimeter", 0.01},
                                             {"millimetre", 0.001},
                                             {"millimeter", 0.001},
                                             {"inch", 0.0254},
                                             {"foot", 0.3048},
                                             {"feet", 0.3048}}};
  const std::string wanted = lower_case(trimmed(unit));
  for (const LengthUnit& known : length_units)
    if (wanted == known.symbol) return known.metres;
  for (const LengthUnit& known : names) {
    const std::string name(known.symbol);
    if (wanted == name || wanted == name + "s" || wanted == name + "es") return known.metres;
  }
  return std::nullopt;
}

std::optional<double> parse_length(std::string_view text) {
  const std::size_t last_digit = text.find_last_of("0123456789.");
  if (last_digit == std::string_view::npos) return std::nullopt;
  const std::optional<double> number = parse_number(text.substr(0, last_digit + 1));
  const std::optional<double> unit = metres_per(text.substr(last_digit + 1));
  if (!number || !unit) return std::nullopt;
  return *number * *unit;
}

std::string format_length(double metres, Units units) {
  const double shown = std::abs(metres) < finest_shown(units) / 2 ? 0.0 : metres / metres_per(units);
  return units == Units::inches ? fmt::format("{:.2f} in", shown) : fmt::format("{:.0f} mm", shown);
}

}  // namespace crewfit
