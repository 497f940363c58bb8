#pragma once

#include "core/geometry/transform.h"

namespace crewfit {

/// Halves the range `steps` times, round the value above which `is_below` stops being true.
template <typename Predicate>
Range bisect(Range range, int steps, const Predicate& is_below) {
  for (int i = 0; i < steps; ++i) (is_below(range.middle()) ? range.low : range.high) = range.middle();
  return range;
}

/// The same, until the range is no wider than `width`.
template <typename Predicate>
Range bisect_to_width(Range range, double width, const Predicate& is_below) {
  while (range.width() > width) range = bisect(range, 1, is_below);
  return range;
}

}  // namespace crewfit
