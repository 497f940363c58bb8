#include "core/base/units.h"

#include <fmt/format.h>

#include <algorithm>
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
  // Word processors turn the foot and inch marks into curly quotes or primes.
  if (is_one_of(wanted, "' ′ ’")) return 0.3048;
  if (std::ranges::count(words("\" '' ″ ” ’’"), wanted) > 0) return 0.0254;
  for (const LengthUnit& known : length_units)
    if (wanted == known.symbol) return known.metres;
  for (const LengthUnit& known : names) {
    const std::string name(known.symbol);
    if (wanted == name || wanted == name + "s" || wanted == name + "es") return known.metres;
  }
  return std::nullopt;
}

std::optional<double> parse_length(std::string_view text) {
  constexpr std::string_view digits = "0123456789.";
  const std::size_t last_digit = text.find_last_of(digits);
  if (last_digit == std::string_view::npos) return std::nullopt;
  const std::optional<double> unit = metres_per(text.substr(last_digit + 1));
  const std::string_view before = trimmed(text.substr(0, last_digit + 1));
  if (const std::optional<double> number = parse_number(before))
    return unit ? std::optional(*number * *unit) : std::nullopt;

  // Otherwise expect feet followed by inches. The inch mark is optional.
  const std::size_t feet_end = before.find_first_not_of("0123456789", before.starts_with('-') ? 1 : 0);
  const std::size_t inches_start = before.find_last_not_of(digits) + 1;
  if (feet_end >= inches_start || (unit != 0.0254 && !trimmed(text.substr(last_digit + 1)).empty()))
    return std::nullopt;
  std::string_view mark = trimmed(before.substr(feet_end, inches_start - feet_end));
  if (mark.ends_with('-') || mark.ends_with('.')) mark.remove_suffix(1);
  const std::optional<double> feet = parse_number(before.substr(0, feet_end));
  const std::optional<double> inches = parse_number(before.substr(inches_start));
  if (!feet || !inches || *inches >= 12 || metres_per(mark) != 0.3048) return std::nullopt;
  return std::copysign((12 * std::abs(*feet) + *inches) * 0.0254, *feet);
}

std::string format_length(double metres, Units units) {
  const double shown = std::abs(metres) < finest_shown(units) / 2 ? 0.0 : metres / metres_per(units);
  return units == Units::inches ? fmt::format("{:.2f} in", shown) : fmt::format("{:.0f} mm", shown);
}

}  // namespace crewfit
