#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>

namespace crewfit {

constexpr double pi = std::numbers::pi;
constexpr double gravity = 9.81;
constexpr double kilograms_per_pound = 0.45359237;

constexpr double radians(double angle_in_degrees) { return angle_in_degrees * pi / 180.0; }
constexpr double degrees(double angle_in_radians) { return angle_in_radians * 180.0 / pi; }

struct LengthUnit {
  std::string_view symbol;
  double metres;
};
constexpr std::array<LengthUnit, 5> length_units{
    {{"m", 1.0}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}}};

/// Metres in one unit, given by symbol or by name ("mm", "inches").
std::optional<double> metres_per(std::string_view unit);

/// Metres from text such as "32 in", "750mm", "5 ft 2 in" or 5'2". The unit is required.
std::optional<double> parse_length(std::string_view text);

/// How lengths are shown to people. Files and results always hold metres.
enum class Units : std::uint8_t { millimetres, inches };
constexpr std::array<std::string_view, 2> units_names{"mm", "in"};

constexpr double metres_per(Units units) { return units == Units::inches ? 0.0254 : 0.001; }

/// The display resolution in metres: a millimetre, or a hundredth of an inch.
constexpr double finest_shown(Units units) { return units == Units::inches ? 0.000254 : 0.001; }

/// "38 mm" or "1.50 in".
std::string format_length(double metres, Units units);

}  // namespace crewfit
