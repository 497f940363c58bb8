#pragma once

#include "analysis/seating/setting.h"

namespace crewfit {

/// How a margin varies with the seat setting, which decides how far one observation can be extrapolated.
enum class Trend : std::uint8_t {
  even,     ///< It stays on or below its tangent plane.
  bounded,  ///< It may bend, as another part becomes the nearest, but changes no faster than the seat moves.
  ragged    ///< It jumps, as a limb comes to rest in another way.
};

/// The result of one check at one seat setting.
struct Observation {
  Setting at = Setting::Zero();
  bool passes = false;
  double leeway = 0.0;
  std::optional<double> smooth;     ///< The margin if nothing obstructed the limb.
  Setting slope = Setting::Zero();  ///< The gradient of `smooth`.
  Trend trend = Trend::even;

  /// Whether it is a failure that the smooth margin does not predict, such as a blocked limb.
  bool is_snag() const { return !passes && (!smooth || leeway < *smooth - 2e-4); }
};

/// A piecewise-linear surrogate of one check's margin over seat settings, built from the observations so far.
class Forecast {
 public:
  void add(const Observation& seen);

  /// Appends the local tangent planes, with `from` as their origin. Their minimum is the smooth margin.
  void add_inclines(const Setting& from, std::vector<Incline>& inclines) const;

  double smooth(const Setting& at) const;
  /// The predicted margin: the smooth one, or less if the nearest observation is obstructed.
  double likely(const Setting& at) const;
  /// An upper bound on the margin. An obstruction sets none: a limb may be deep in something, and clear 5 mm away.
  double at_most(const Setting& at) const;

 private:
  struct Reading {
    Setting at;
    double leeway = 0.0;
    Setting slope = Setting::Zero();
    Trend trend = Trend::even;

    double value(const Setting& there) const { return leeway + slope.dot(there - at); }
  };

  /// The nearest tangent plane, and the nearest whose gradient points another way, if any.
  std::array<const Reading*, 2> readings_for(const Setting& at) const;

  std::vector<Reading> readings_;
  std::vector<Observation> observations_;
};

}  // namespace crewfit
