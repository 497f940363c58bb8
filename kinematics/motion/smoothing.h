#pragma once

#include <span>
#include <vector>

#include "kinematics/skeleton/posture.h"

// Zero-phase filters over the frames of a clip. Widths are in frames.

namespace crewfit {

/// Half of a normalised Gaussian kernel, from its centre out to three standard deviations.
std::vector<double> gaussian_kernel(double width);

/// Gaussian smoothing. The series is extended by point reflection at each end, so a steady motion stays steady.
template <typename Value>
void smooth(std::vector<Value>& series, double width) {
  if (series.size() < 3) return;
  const std::vector<double> weights = gaussian_kernel(width);
  const std::vector<Value> was = series;
  const std::size_t last = was.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    series[i] = was[i] * weights[0];
    for (std::size_t k = 1; k < weights.size(); ++k) {
      const Value before = k <= i ? was[i - k] : Value(2 * was[0] - was[std::min(k - i, last)]);
      const Value after = i + k <= last ? was[i + k] : Value(2 * was[last] - was[last - std::min(i + k - last, last)]);
      series[i] += (before + after) * weights[k];
    }
  }
}

/// Smooths the root and every joint that a capture drives.
void smooth_postures(std::span<Posture> postures, double width);

void smooth_limb(std::span<Posture> postures, LimbId limb, double width);

/// Replaces per-frame corrections with a smooth envelope that covers each in full, easing in and out over `reach`
/// frames. It is a dilation and then a blur. Positive and negative corrections are enveloped apart, and summed.
void smooth_envelope(std::vector<double>& needs, double reach);
void smooth_envelope(std::vector<Vec3>& needs, double reach);

}  // namespace crewfit
