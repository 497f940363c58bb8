#pragma once

#include "devices/protocols/sample.h"

namespace crewfit {

/// The 1 Euro filter (Casiez, Roussel and Vogel 2012): a low-pass whose cut-off, in hertz, rises with speed.
class OneEuroFilter {
 public:
  struct Tuning {
    double min_cut_off = 1.0;
    double beta = 0.0;
    double speed_cut_off = 1.0;
  };

  explicit OneEuroFilter(const Tuning& tuning) : tuning_(tuning) {}

  /// The fraction of `change`, measured from the last filtered value, to apply in this time step.
  double smoothing_factor(const Vec3& change, double seconds);

 private:
  Tuning tuning_;
  Vec3 speed_ = Vec3::Zero();
};

/// Smooths sensor poses, rejects spikes and bridges drop-outs. A lost sensor moves rigidly with the trunk, and blends
/// back to its measured pose when it returns.
class SensorFilter {
 public:
  /// The result has a pose for every sensor that has ever reported.
  SensorFrame filter(const SensorFrame& frame);

 private:
  struct SensorState {
    OneEuroFilter moving{{4.0, 120.0, 12.0}};
    OneEuroFilter turning{{4.0, 25.0, 12.0}};
    std::optional<Transform> filtered;
    Transform shown;
    Transform raw;
    double heard_at = 0.0;
    double last_gap = 0.0;
    std::optional<double> doubted_since;
    Vec3 shift = Vec3::Zero();  ///< With `turn`, the decaying offset that hides a jump.
    Vec3 turn = Vec3::Zero();
  };

  static bool take(SensorState& state, const Transform& place, double time);

  PerSensor<SensorState> states_;
  double time_ = 0.0;
};

}  // namespace crewfit
