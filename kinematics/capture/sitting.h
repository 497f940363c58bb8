#pragma once

#include "kinematics/capture/take.h"

namespace crewfit {

/// The frames from `first` to `last`, inclusive, in which the performer sits on something above the floor.
struct SittingSpan {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// A sitter is told from a squatter by resting with the centre of mass behind the heels, where nobody can balance. The
/// span then lasts for as long as the hips stay where they were.
std::vector<SittingSpan> sitting_spans(const Body& body, const Take& take);

/// Moves the hips up or down to `height_at` their place for the span, easing in and out, while the feet stay.
void sit_at_height(const Body& body, const SittingSpan& span, const std::function<double(const Vec3&)>& height_at,
                   Take& take);

}  // namespace crewfit
