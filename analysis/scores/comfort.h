#pragma once

#include "analysis/scores/body_angles.h"
#include "analysis/scores/score_terms.h"

namespace crewfit {

/// A seated joint angle in degrees, as the published comfort ranges define it.
double seated_angle(const BodyAngles& angles, SeatedAngle which, Side side);

/// The comfort ranges that a check uses: its source's, overridden by its own.
ComfortRanges ranges_for(const ComfortTerms& terms);

/// Degrees inside the range; below zero outside it.
inline double margin_within(const Range& range, double angle) {
  return std::min(angle - range.low, range.high - angle);
}

struct Discomfort {
  double margin = 180.0;
  SeatedAngle angle = SeatedAngle::recline;
  Side side = Side::left;
};

/// The angle that is furthest out of its range, or nearest to leaving it.
Discomfort least_comfortable(const BodyAngles& angles, const ComfortRanges& ranges);

constexpr bool has_sides(SeatedAngle angle) {
  return angle != SeatedAngle::recline && (angle < SeatedAngle::head_flexion || angle > SeatedAngle::head_turn);
}

constexpr bool is_verified(ComfortSource source) { return source <= ComfortSource::wolf; }

}  // namespace crewfit
