#pragma once

#include "analysis/checks/check.h"
#include "analysis/clearance/overlaps.h"

namespace crewfit {

/// Whether a person can be in their starting posture at all.
struct BodyFit {
  std::optional<Overlap> worst;  ///< The overlap that is furthest beyond what flesh gives.
  bool is_supported = true;
  double excess = 0.0;  ///< The same, in metres, summed over the regions of the body.
  std::optional<LostHold> lost_hold;
  std::optional<Vec3> eye_miss;  ///< From the eyes to their design point, if they are not at it.
  double eye_tolerance = 0.0;

  bool fits() const { return is_supported && !worst && !lost_hold && !eye_miss; }
};

/// Of the limbs that are not on their controls, the one that is furthest from it.
std::optional<LostHold> worst_lost_hold(const Figure& figure);

/// A person fits if they have something to sit or stand on, are inside no solid, overlap nothing by more than flesh
/// gives, can take their working posture, and come to any design eye point that they are seated by.
BodyFit judge_fit(const World& world, const Frame& frame, std::size_t member, const Skin& skin);

/// To fit, as one more check of a member: a trial treats it as it does the rest.
Check fit_check(std::size_t member);
CheckResult as_result(const BodyFit& fit, const Posture& posture);

/// The parts of that result: whether the body has room, and whether a limb is on its control.
CheckResult room_result(const BodyFit& fit, const Posture& posture);
CheckResult hold_result(const std::optional<LostHold>& lost, const Posture& posture);

}  // namespace crewfit
