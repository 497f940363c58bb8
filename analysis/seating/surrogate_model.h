#pragma once

#include "analysis/seating/setting.h"

namespace crewfit {

/// How a margin varies with the seat setting, which decides how far one observation can be extrapolated.
enum class Regularity : std::uint8_t {
  concave,       ///< It stays on or below its tangent plane.
  lipschitz,     ///< It may bend, as another part becomes the nearest, but changes no faster than the seat moves.
  discontinuous  ///< It jumps, as a limb comes to rest in another way.
};

/// The result of one check at one seat setting.
struct Observation {
  SeatSetting at = SeatSetting::Zero();
  bool passes = false;
  double linear_margin = 0.0;
  std::optional<double> smooth;             ///< The margin if nothing obstructed the limb.
  SeatSetting slope = SeatSetting::Zero();  ///< The gradient of `smooth`.
  Regularity regularity = Regularity::concave;

  /// Whether it is a failure that the smooth margin does not predict, such as a blocked limb.
  bool is_obstructed() const { return !passes && (!smooth || linear_margin < *smooth - 2e-4); }
};

/// A piecewise-linear surrogate of one check's margin over seat settings, built from the observations so far.
class SurrogateModel {
 public:
  void add(const Observation& seen);

  /// Appends the local tangent planes, with `from` as their origin. Their minimum is the smooth margin.
  void add_affine_terms(const SeatSetting& from, std::vector<AffineFunction>& affines) const;

  double smooth(const SeatSetting& at) const;
  /// The predicted margin: the smooth one, or less if the nearest observation is obstructed.
  double likely(const SeatSetting& at) const;
  /// An upper bound on the margin. An obstruction sets none: a limb may be deep in something, and clear 5 mm away.
  double at_most(const SeatSetting& at) const;

 private:
  struct Linearisation {
    SeatSetting at;
    double linear_margin = 0.0;
    SeatSetting slope = SeatSetting::Zero();
    Regularity regularity = Regularity::concave;

    double value(const SeatSetting& there) const { return linear_margin + slope.dot(there - at); }
  };

  /// The nearest tangent plane, and the nearest whose gradient points another way, if any.
  std::array<const Linearisation*, 2> planes_for(const SeatSetting& at) const;

  std::vector<Linearisation> planes_;
  std::vector<Observation> observations_;
};

}  // namespace crewfit
