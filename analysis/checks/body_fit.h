#pragma once

#include "analysis/checks/check.h"
#include "analysis/clearance/overlaps.h"

namespace crewfit {

/// Whether a person can be in their starting posture at all.
struct BodyFit {
  std::optional<Overlap> worst;  ///< The overlap that most exceeds what soft tissue absorbs.
  bool is_supported = true;
  double excess = 0.0;  ///< That excess in metres, summed over the body's regions.
  std::optional<LostHold> lost_hold;
  std::optional<Vec3> eye_miss;  ///< From the eyes to the design eye point, if beyond the tolerance.
  double eye_tolerance = 0.0;

  bool fits() const { return is_supported && !worst && !lost_hold && !eye_miss; }
};

/// Of the limbs that are not on their controls, the one that is furthest from it.
std::optional<LostHold> worst_lost_hold(const Figure& figure);

/// A person fits if they have something to sit or stand on, are inside no solid, overlap nothing by more than soft
/// tissue absorbs, can take their working posture, and reach the design eye point if they are seated by one.
BodyFit evaluate_fit(const World& world, const Frame& frame, std::size_t member, const Skin& skin);

/// The implicit check that a member fits, which a trial treats like any other.
Check fit_check(std::size_t member);
CheckResult as_result(const BodyFit& fit, const Posture& posture);

/// The two halves of `as_result`: whether the body has room, and whether the limbs are on their controls.
CheckResult room_result(const BodyFit& fit, const Posture& posture);
CheckResult hold_result(const std::optional<LostHold>& lost, const Posture& posture);

}  // namespace crewfit
