#pragma once

#include <array>
#include <numbers>
#include <optional>
#include <string_view>

namespace crewfit {

constexpr double pi = std::numbers::pi;
constexpr double gravity = 9.81;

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

/// Metres from text such as "32 in" or "750mm". The unit is required.
std::optional<double> parse_length(std::string_view text);

}  // namespace crewfit
