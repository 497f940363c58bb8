#pragma once

#include "behaviors/live/reconstructor.h"

namespace crewfit {

struct Dropout {
  double since = 0.0;
  std::string what;

  Error in(const std::string& source) const;
};

/// Finds the first time that a sensor is silent, or far from its site on the body, for long enough to hide a movement.
class DropoutDetector {
 public:
  void see(const SensorFrame& frame, const Reconstructor& reconstructor);

  /// A sensor that is still silent counts.
  std::optional<Dropout> first() const;

 private:
  std::optional<Dropout> silence_of(std::size_t sensor, double now) const;

  std::optional<double> last_;
  std::array<double, needed_sensors> heard_{};
  std::array<double, needed_sensors> followed_{};
  std::optional<Dropout> first_;
};

}  // namespace crewfit
