#include "analysis/seating/surrogate_model.h"

namespace crewfit {
namespace {

bool lean_alike(const SeatSetting& one, const SeatSetting& other) {
  return one.dot(other) >= 0.7 * one.norm() * other.norm();
}

}  // namespace

void SurrogateModel::add(const Observation& seen) {
  if (std::ranges::count(observations_, seen.at, &Observation::at) > 0) return;
  observations_.push_back(seen);
  if (!seen.smooth) {
    // Room for the body has a margin only when it fails, so a pass serves only to correct a predicted failure.
    if (seen.passes && smooth(seen.at) <= 0)
      planes_.push_back({seen.at, 0.002, SeatSetting::Zero(), Regularity::discontinuous});
    return;
  }
  // Secant correction: the gradient assumes that the body moves rigidly with the seat, so adjust it by the last step.
  SeatSetting slope = seen.slope;
  if (const Linearisation* const before = planes_for(seen.at)[0];
      before != nullptr && !before->slope.isZero() && lean_alike(before->slope, slope)) {
    SeatSetting step = seen.at - before->at;
    // Attribute none of the error to an adjuster that does not affect this check.
    for (Eigen::Index i = 2; i < step.size(); ++i)
      if (slope[i] == 0 && before->slope[i] == 0) step[i] = 0.0;
    const double surprise = *seen.smooth - before->linear_margin - (slope + before->slope).dot(step) / 2;
    if (step.norm() > 0.006) slope += step.normalized() * std::clamp(surprise / step.norm(), -0.4, 0.4);
  }
  planes_.push_back({seen.at, *seen.smooth, slope, seen.regularity});
}

std::array<const SurrogateModel::Linearisation*, 2> SurrogateModel::planes_for(const SeatSetting& at) const {
  std::array<const Linearisation*, 2> found{};
  const auto is_nearer = [&](const Linearisation& plane, const Linearisation* other) {
    return other == nullptr || (plane.at - at).squaredNorm() <= (other->at - at).squaredNorm();
  };
  for (const Linearisation& plane : planes_)
    if (is_nearer(plane, found[0])) found[0] = &plane;
  // Skip a plane that is well below the nearest one at that one's own point: its constraint is inactive there.
  for (const Linearisation& plane : planes_)
    if (!lean_alike(plane.slope, found[0]->slope) && plane.value(found[0]->at) > found[0]->linear_margin - 0.002 &&
        is_nearer(plane, found[1]))
      found[1] = &plane;
  return found;
}

void SurrogateModel::add_affine_terms(const SeatSetting& from, std::vector<AffineFunction>& affines) const {
  for (const Linearisation* const plane : planes_for(from))
    if (plane) affines.push_back({plane->value(from), plane->slope});
}

double SurrogateModel::smooth(const SeatSetting& at) const {
  double least = any_depth;
  for (const Linearisation* const plane : planes_for(at))
    if (plane) least = std::min(least, plane->value(at));
  return least;
}

double SurrogateModel::likely(const SeatSetting& at) const {
  const auto nearest = std::ranges::min_element(observations_, {},
                                                [&](const Observation& seen) { return (seen.at - at).squaredNorm(); });
  return nearest != observations_.end() && nearest->is_obstructed() ? std::min(nearest->linear_margin, smooth(at))
                                                                    : smooth(at);
}

double SurrogateModel::at_most(const SeatSetting& at) const {
  const Linearisation* const nearest = planes_for(at)[0];
  if (nearest != nullptr && nearest->regularity == Regularity::concave)
    return smooth(at) + std::min(0.1 * (nearest->at - at).norm(), 0.004);
  double least = any_depth;
  for (const Linearisation& plane : planes_)
    if (plane.regularity == Regularity::lipschitz)
      least = std::min(least, plane.linear_margin + std::max(1.0, plane.slope.norm()) * (plane.at - at).norm());
  return least;
}

}  // namespace crewfit
