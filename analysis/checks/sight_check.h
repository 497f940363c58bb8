#pragma once

#include "analysis/checks/check.h"

namespace crewfit {

/// `shift` is how far the target has moved with a seat.
CheckResult judge_vision(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift);

/// Of the target's parts, as they face the person in that result. None if it has no parts, or is in a mirror.
std::optional<double> share_seen(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift,
                                 const CheckResult& result);

/// The view straight ahead and down, with the eyes moved from where the stance has them.
CheckResult judge_over_nose(const Check& check, const Stance& stance, const Scene& scene, const Vec3& eye_shift);

}  // namespace crewfit
