#include "kinematics/motion/smoothing.h"

namespace crewfit {
namespace {

/// `field` returns a reference to a number or vector in a posture.
template <typename Value, typename Field>
void smooth_field(std::span<Posture> postures, double width, const Field& field) {
  std::vector<Value> series(postures.size());
  std::ranges::transform(postures, series.begin(), field);
  smooth(series, width);
  for (std::size_t i = 0; i < postures.size(); ++i) field(postures[i]) = series[i];
}

template <typename Field>
void smooth_rotation(std::span<Posture> postures, double width, const Field& field) {
  for (std::size_t i = 1; i < postures.size(); ++i)
    if (field(postures[i]).dot(field(postures[i - 1])) < 0) field(postures[i]).coeffs() *= -1;
  smooth_field<Eigen::Vector4d>(postures, width, [&](Posture& posture) -> auto& { return field(posture).coeffs(); });
  for (Posture& posture : postures) field(posture).normalize();
}

/// Adds the envelope of the corrections that have this sign.
void add_envelope(const std::vector<double>& needs, double sign, std::ptrdiff_t half, std::vector<double>& sum) {
  const std::ptrdiff_t last = std::ssize(needs) - 1;
  const auto at = [last](std::ptrdiff_t i) { return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(i, 0, last)); };
  std::vector<double> widened(needs.size());
  for (std::ptrdiff_t i = 0; i <= last; ++i)
    for (std::ptrdiff_t k = -half; k <= half && needs[at(i)] * sign > 0; ++k)
      widened[at(i + k)] = std::max(widened[at(i + k)], needs[at(i)] * sign);
  // A raised cosine no wider than the dilation, so that no peak is lowered.
  std::vector<double> weights;
  weights.reserve(static_cast<std::size_t>(2 * half + 1));
  for (std::ptrdiff_t k = -half; k <= half; ++k)
    weights.push_back((1 + std::cos(pi * static_cast<double>(k) / static_cast<double>(half + 1))) /
                      static_cast<double>(2 * half + 2));
  for (std::ptrdiff_t i = -half; i <= last + half; ++i) {
    if (widened[at(i)] == 0) continue;
    for (std::ptrdiff_t k = std::max(-half, -i); k <= std::min(half, last - i); ++k)
      sum[at(i + k)] += sign * widened[at(i)] * weights[static_cast<std::size_t>(k + half)];
  }
}

}  // namespace

std::vector<double> gaussian_kernel(double width) {
  std::vector<double> weights(1 + static_cast<std::size_t>(std::ceil(3 * width)), 1.0);
  double sum = 1.0;
  for (std::size_t k = 1; k < weights.size(); ++k) {
    weights[k] = std::exp(-0.5 * std::pow(static_cast<double>(k) / width, 2));
    sum += 2 * weights[k];
  }
  for (double& weight : weights) weight /= sum;
  return weights;
}

void smooth_postures(std::span<Posture> postures, double width) {
  smooth_field<Vec3>(postures, width, [](Posture& one) -> auto& { return one.world_from_root.translation; });
  smooth_rotation(postures, width, [](Posture& one) -> auto& { return one.world_from_root.rotation; });
  for (const Section section : all_sections)
    smooth_field<Vec3>(postures, width, [=](Posture& one) -> auto& { return one.spine[section]; });
  for (const LimbId limb : all_limbs) smooth_limb(postures, limb, width);
}

void smooth_limb(std::span<Posture> postures, LimbId limb, double width) {
  smooth_rotation(postures, width, [=](Posture& one) -> auto& { return one.limbs[limb].root; });
  smooth_field<double>(postures, width, [=](Posture& one) -> auto& { return one.limbs[limb].hinge; });
  smooth_rotation(postures, width, [=](Posture& one) -> auto& { return one.limbs[limb].end; });
  for (Posture& posture : postures) set_limb(posture, limb, posture.limbs[limb]);
}

void smooth_envelope(std::vector<double>& needs, double reach) {
  std::vector<double> sum(needs.size());
  for (const double sign : {1.0, -1.0}) add_envelope(needs, sign, std::max(1L, std::lround(reach / 2)), sum);
  needs = std::move(sum);
}

void smooth_envelope(std::vector<Vec3>& needs, double reach) {
  for (Eigen::Index axis = 0; axis < 3; ++axis) {
    std::vector<double> own(needs.size());
    std::ranges::transform(needs, own.begin(), [=](const Vec3& need) { return need[axis]; });
    smooth_envelope(own, reach);
    for (std::size_t i = 0; i < needs.size(); ++i) needs[i][axis] = own[i];
  }
}

}  // namespace crewfit
