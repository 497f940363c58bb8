#pragma once

#include "analysis/checks/check.h"

namespace crewfit {

/// Evaluates a line-of-sight or over-the-nose check. `shift` is how far the target has moved with a seat.
CheckResult evaluate_vision(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift);

/// The visible fraction of the target in the result's posture. Empty if it has no parts, or is seen in a mirror.
std::optional<double> share_seen(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift,
                                 const CheckResult& result);

/// Evaluates the over-the-nose view, straight ahead and down, with the eyes displaced by `eye_shift`.
CheckResult evaluate_over_nose(const Check& check, const Stance& stance, const Scene& scene, const Vec3& eye_shift);

}  // namespace crewfit
