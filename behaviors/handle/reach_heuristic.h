#pragma once

#include "behaviors/reach/reach_posture.h"

namespace crewfit {

/// A cheap estimate of how awkward aims are from one posture, used to rank candidates. A cost of about 1 is noticeable.
class ReachHeuristic {
 public:
  ReachHeuristic(const Body& body, const Posture& rest);

  double of(LimbId limb, const Aim& aim) const;
  double of(const Aims& aims) const;

  /// Aims that cost more than this are very unlikely to be reachable.
  static constexpr double cutoff = 9.0;

 private:
  const Body* body_;
  Quat heading_;
  PerLimb<Vec3> roots_;
};

/// A solved posture's cost in `ReachHeuristic` units: for leaning back or aside, or crouching for what is not low.
double awkwardness(const Body& body, const Posture& rest, const Posture& posture, const Aims& aims);

}  // namespace crewfit
