#pragma once

#include "devices/protocols/sample.h"

namespace crewfit {

/// Casiez, Roussel and Vogel 2012: a low-pass filter whose cut-off rises with speed. Frequencies are in hertz.
class OneEuro {
 public:
  struct Tuning {
    double least_cut_off = 1.0;
    double for_speed = 0.0;
    double speed_cut_off = 1.0;
  };

  explicit OneEuro(const Tuning& tuning) : tuning_(tuning) {}

  /// The share to take of this change from the last filtered value.
  double share_of(const Vec3& change, double seconds);

 private:
  Tuning tuning_;
  Vec3 speed_ = Vec3::Zero();
};

/// Takes the noise and the spikes out of the sensors, and rides out one that is lost: it keeps its place against the
/// others, and on its return goes smoothly to where it really is.
class Steadier {
 public:
  /// Every sensor that has ever been heard has a place in the result.
  SensorFrame steady(const SensorFrame& frame);

 private:
  struct Strand {
    OneEuro moving{{4.0, 120.0, 12.0}};
    OneEuro turning{{4.0, 25.0, 12.0}};
    std::optional<Transform> filtered;
    Transform shown;
    Transform raw;
    double heard_at = 0.0;
    double last_gap = 0.0;
    std::optional<double> doubted_since;
    Vec3 shift = Vec3::Zero();  ///< What is left of a jump.
    Vec3 turn = Vec3::Zero();
  };

  static bool take(Strand& strand, const Transform& place, double time);

  PerSensor<Strand> strands_;
  double time_ = 0.0;
};

}  // namespace crewfit
