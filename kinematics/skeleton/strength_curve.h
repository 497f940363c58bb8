#pragma once

#include <cmath>

namespace crewfit {

/// The maximum torque of one exertion against its joint's angle, in radians.
struct StrengthCurve {
  double peak = 1.0;  ///< Newton metres.
  double narrowness = 0.0;
  double best_angle = 0.0;

  /// The published curves are cosines clipped at zero. This one rounds the corner, to stay smooth and positive.
  double at(double angle) const {
    constexpr double rounding = 0.01;
    const double cosine = std::cos(narrowness * (angle - best_angle));
    return peak * (cosine + std::sqrt(cosine * cosine + rounding)) / (1 + std::sqrt(1 + rounding));
  }
};

}  // namespace crewfit
