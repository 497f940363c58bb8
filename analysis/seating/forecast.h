#pragma once

#include "analysis/seating/setting.h"

namespace crewfit {

/// How much a leeway at one setting tells of those at others.
enum class Trend : std::uint8_t {
  even,     ///< It keeps to its slope, or falls away from it.
  bounded,  ///< It may turn, as another part becomes the nearest, but changes no faster than the seat moves.
  ragged    ///< It jumps, as a limb comes to rest in another way.
};

Trend trend_of(const Check& check, const CheckResult& result);

/// What one check's leeway is likely to be at any setting, from those at which it has been made.
class Forecast {
 public:
  /// Of the leeway that changes smoothly. `free` has a one for each setting that is searched.
  void add_reading(const Setting& at, double leeway, Setting slope, const Setting& free, Trend trend);

  /// Of a failure that the smooth leeway did not foretell.
  void add_snag(const Setting& at, double leeway) { snags_.push_back({at, leeway}); }

  /// With `from` as their zero. The least of them is the smooth leeway.
  void add_inclines(const Setting& from, std::vector<Incline>& inclines) const;

  double smooth(const Setting& at) const;
  double distance_to_reading(const Setting& at) const;

  /// Whether the smooth leeway is to be believed here.
  bool is_known(const Setting& at) const;
  bool is_even() const;

  /// What the leeway cannot be above. A snag sets no such bound: a limb may be deep in something, and clear 5 mm away.
  double at_most(const Setting& at) const;

  /// The leeway of a snag that is near enough to be likely here too: within `radius`, or more for a deep one.
  double snagged(const Setting& at, double radius) const;
  bool has_snagged() const { return !snags_.empty(); }

  /// The lower, the likelier that the check rules this setting out. A near, deep snag counts for most.
  double outlook(const Setting& at) const;

 private:
  struct Reading {
    Setting at;
    double leeway = 0.0;
    Setting slope = Setting::Zero();
    Trend trend = Trend::even;

    double value(const Setting& there) const { return leeway + slope.dot(there - at); }
  };

  /// The nearest, and the nearest that leans the other way, if any.
  std::array<const Reading*, 2> readings_for(const Setting& at) const;

  std::vector<Reading> readings_;
  std::vector<Reading> snags_;
};

}  // namespace crewfit
