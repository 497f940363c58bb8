#pragma once

#include "reach/stance/stance.h"

namespace crewfit {

/// An external vision plot: the directions in which someone sees out with the head still, by azimuth and elevation.
struct OutsideView {
  static constexpr int step = 2;  ///< Degrees.
  static constexpr int columns = 360 / step;
  static constexpr int rows = 180 / step;

  Vec3 eyes = Vec3::Zero();
  Quat heading = Quat::Identity();
  std::vector<std::uint8_t> eye_counts;  ///< How many eyes see out, row by row from the top left.

  int seen_by(int row, int column) const {
    return eye_counts[static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column)];
  }
  /// The world direction at a grid position. Whole numbers are the corners of cells.
  Vec3 direction(double row, double column) const;
};

OutsideView outside_view(const Stance& stance, const Scene& scene);

}  // namespace crewfit
