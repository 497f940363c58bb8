#pragma once

#include "kinematics/anthropometry/dimensions.h"
#include "reach/volume/strategy.h"

namespace crewfit {

enum class Combination : std::uint8_t { unite, intersect, subtract };
constexpr std::array<std::string_view, 3> combination_names{"union", "intersection", "difference"};

/// A sample of synthetic people, each of whom is tried in one member's place.
struct Cohort {
  std::size_t count = 100;
  double share = 0.95;  ///< The fraction who must reach a point.
  std::uint64_t seed = 1;
  std::optional<Sex> sex;  ///< Empty for half women and half men.

  bool operator==(const Cohort&) const = default;
};

constexpr int usual_volume_depth = 6;
constexpr int usual_cohort_depth = 4;
constexpr double usual_spacing = 0.05;

}  // namespace crewfit
