#include "analysis/seating/forecast.h"

namespace crewfit {
namespace {

bool lean_alike(const Setting& one, const Setting& other) { return one.dot(other) >= 0.7 * one.norm() * other.norm(); }

}  // namespace

void Forecast::add(const Observation& seen) {
  if (std::ranges::count(observations_, seen.at, &Observation::at) > 0) return;
  observations_.push_back(seen);
  if (!seen.smooth) {
    // Room for the body has a margin only when it fails, so a pass serves only to correct a predicted failure.
    if (seen.passes && smooth(seen.at) <= 0) readings_.push_back({seen.at, 0.002, Setting::Zero(), Trend::ragged});
    return;
  }
  // Secant correction: the gradient assumes that the body moves rigidly with the seat, so adjust it by the last step.
  Setting slope = seen.slope;
  if (const Reading* const before = readings_for(seen.at)[0];
      before != nullptr && !before->slope.isZero() && lean_alike(before->slope, slope)) {
    Setting step = seen.at - before->at;
    // Attribute none of the error to an adjuster that does not affect this check.
    for (Eigen::Index i = 2; i < step.size(); ++i)
      if (slope[i] == 0 && before->slope[i] == 0) step[i] = 0.0;
    const double surprise = *seen.smooth - before->leeway - (slope + before->slope).dot(step) / 2;
    if (step.norm() > 0.006) slope += step.normalized() * std::clamp(surprise / step.norm(), -0.4, 0.4);
  }
  readings_.push_back({seen.at, *seen.smooth, slope, seen.trend});
}

std::array<const Forecast::Reading*, 2> Forecast::readings_for(const Setting& at) const {
  std::array<const Reading*, 2> found{};
  const auto is_nearer = [&](const Reading& reading, const Reading* other) {
    return other == nullptr || (reading.at - at).squaredNorm() <= (other->at - at).squaredNorm();
  };
  for (const Reading& reading : readings_)
    if (is_nearer(reading, found[0])) found[0] = &reading;
  // Skip a plane that is well below the nearest one at that one's own point: its constraint is inactive there.
  for (const Reading& reading : readings_)
    if (!lean_alike(reading.slope, found[0]->slope) && reading.value(found[0]->at) > found[0]->leeway - 0.002 &&
        is_nearer(reading, found[1]))
      found[1] = &reading;
  return found;
}

void Forecast::add_inclines(const Setting& from, std::vector<Incline>& inclines) const {
  for (const Reading* const reading : readings_for(from))
    if (reading) inclines.push_back({reading->value(from), reading->slope});
}

double Forecast::smooth(const Setting& at) const {
  double least = any_depth;
  for (const Reading* const reading : readings_for(at))
    if (reading) least = std::min(least, reading->value(at));
  return least;
}

double Forecast::likely(const Setting& at) const {
  const auto nearest = std::ranges::min_element(observations_, {},
                                                [&](const Observation& seen) { return (seen.at - at).squaredNorm(); });
  return nearest != observations_.end() && nearest->is_snag() ? std::min(nearest->leeway, smooth(at)) : smooth(at);
}

double Forecast::at_most(const Setting& at) const {
  const Reading* const nearest = readings_for(at)[0];
  if (nearest != nullptr && nearest->trend == Trend::even)
    return smooth(at) + std::min(0.1 * (nearest->at - at).norm(), 0.004);
  double least = any_depth;
  for (const Reading& reading : readings_)
    if (reading.trend == Trend::bounded)
      least = std::min(least, reading.leeway + std::max(1.0, reading.slope.norm()) * (reading.at - at).norm());
  return least;
}

}  // namespace crewfit
