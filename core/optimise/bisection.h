#pragma once

#include <optional>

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

/// Goes from `from` towards `to` in equal steps of at most `step`, and bisects the first step that ends where `is_free`
/// is false. Gives the last free value and the first that is not, or nothing if the whole way is free.
template <typename Predicate>
std::optional<std::pair<double, double>> first_stop(double from, double to, double step, double width,
                                                    const Predicate& is_free) {
  const int steps = static_cast<int>(std::ceil(std::abs(to - from) / step));
  const auto at = [&](double steps_taken) { return std::lerp(from, to, steps_taken / steps); };
  for (int i = 1; i <= steps; ++i)
    if (!is_free(at(i))) {
      const Range last = bisect_to_width({i - 1.0, 1.0 * i}, width * steps / std::abs(to - from),
                                         [&](double steps_taken) { return is_free(at(steps_taken)); });
      return std::pair(at(last.low), at(last.high));
    }
  return std::nullopt;
}

}  // namespace crewfit
