#pragma once

#include <cmath>
#include <cstdint>
#include <random>

#include "core/base/units.h"

namespace crewfit {

/// Random numbers that are the same for a seed on every platform, which the standard distributions do not guarantee.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double uniform(double low = 0.0, double high = 1.0) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1.0p-53;
  }
  double normal() {
    const double radius = std::sqrt(-2.0 * std::log(1.0 - uniform()));
    return radius * std::cos(uniform(0.0, 2.0 * pi));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace crewfit
