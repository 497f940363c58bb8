#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace crewfit {

/// The median. For an even count it is the upper of the two middle values.
inline std::optional<double> median_of(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace crewfit
