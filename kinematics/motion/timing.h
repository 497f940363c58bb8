#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/units.h"
#include "core/optimise/bisection.h"

namespace crewfit {

constexpr double frame_rate = 30.0;

/// Rounds a duration up to a whole number of frames.
inline double whole_frames(double seconds) { return std::ceil(seconds * frame_rate - 1e-6) / frame_rate; }

/// The minimum-jerk profile (Flash and Hogan 1985): the share of the distance covered at this share of the time.
inline double minimum_jerk(double time) {
  const double t = std::clamp(time, 0.0, 1.0);
  return t * t * t * (10 + t * (6 * t - 15));
}
constexpr double peak_over_mean_speed = 1.875;

/// The inverse of `minimum_jerk`, by bisection.
inline double minimum_jerk_time(double share) {
  return bisect({0.0, 1.0}, 30, [&](double time) { return minimum_jerk(time) < share; }).middle();
}

/// Metres, for a target that has no size of its own (Slonneger et al. 2011).
constexpr double default_target_width = 0.1;

inline double index_of_difficulty(double distance, double width) { return std::log2(distance / width + 1); }

/// Fitts' law for a reach at one's own pace, and for the quicker strokes of handling things. Both are fitted to
/// measured people; docs/validation.md has the methods.
inline double reach_seconds(double distance, double width) {
  return 0.83 + 0.17 * index_of_difficulty(distance, width);
}
inline double stroke_seconds(double distance, double width) {
  return 0.48 + 0.12 * index_of_difficulty(distance, width);
}

/// Fitts' law for head pointing, at 2.47 bits a second (Hansen et al. 2018). Both arguments are angles.
inline double head_turn_seconds(double angle, double width) {
  return std::max(0.25, index_of_difficulty(angle, width) / 2.47);
}

/// A saccade takes 21 ms, and 2.2 ms more for each degree.
inline double saccade_seconds(double angle) { return 0.021 + 0.0022 * degrees(angle); }

}  // namespace crewfit
