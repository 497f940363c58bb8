#pragma once

#include "analysis/checks/check.h"

namespace crewfit {

struct SightTerms {
  bool needs_both_eyes = false;
  bool head_may_turn = true;
  double share = 0.0;  ///< The fraction of a display that must be visible.
  /// Over the nose: the required down-vision angle. Otherwise: the least angle between line of sight and surface.
  double angle = 0.0;
  std::optional<Range> distance;

  bool operator==(const SightTerms&) const = default;
};

/// The fraction of the target that must be visible. It is 0 if only a point must be.
double share_required(const Check& check);

/// Evaluates a line-of-sight or over-the-nose check. `shift` is how far the target has moved with a seat.
CheckResult evaluate_vision(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift);

/// The visible fraction of the target in the result's posture. Empty if it has no parts, or is seen in a mirror.
std::optional<double> share_seen(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift,
                                 const CheckResult& result);

/// Evaluates the over-the-nose view, straight ahead and down, with the eyes displaced by `eye_shift`.
CheckResult evaluate_over_nose(const Check& check, const Stance& stance, const Scene& scene, const Vec3& eye_shift);

/// Why something is not seen, and how it is seen.
std::string sight_failure_text(const World& world, const CheckResult& result);
std::string sighting_text(const World& world, const CheckResult& result, Units units);

}  // namespace crewfit
