#include "analysis/seating/forecast.h"

namespace crewfit {
namespace {

bool lean_alike(const Setting& one, const Setting& other) { return one.dot(other) >= 0.7 * one.norm() * other.norm(); }

}  // namespace

Trend trend_of(const Check& check, const CheckResult& result) {
  if (result.lost_hold) return Trend::even;
  if (check.kind == CheckKind::see) return result.blocking_part == own_body_part ? Trend::ragged : Trend::bounded;
  if (check.kind != CheckKind::clear) return Trend::even;
  return check.clearance.region >= BodyRegion::elbows ? Trend::ragged : Trend::bounded;
}

void Forecast::add_reading(const Setting& at, double leeway, Setting slope, const Setting& free, Trend trend) {
  slope = slope.cwiseProduct(free);
  // A slope supposes that the body moves as one with the seat. What the last step really gave corrects it.
  if (const Reading* const before = readings_for(at)[0]; before != nullptr && lean_alike(before->slope, slope)) {
    const Setting step = (at - before->at).cwiseProduct(free);
    const double surprise = leeway - before->leeway - (slope + before->slope).dot(step) / 2;
    if (step.norm() > 0.006) slope += step.normalized() * std::clamp(surprise / step.norm(), -0.4, 0.4);
  }
  readings_.push_back({at, leeway, slope, trend});
}

std::array<const Forecast::Reading*, 2> Forecast::readings_for(const Setting& at) const {
  std::array<const Reading*, 2> found{};
  const auto is_nearer = [&](const Reading& reading, const Reading* other) {
    return other == nullptr || (reading.at - at).squaredNorm() <= (other->at - at).squaredNorm();
  };
  for (const Reading& reading : readings_)
    if (is_nearer(reading, found[0])) found[0] = &reading;
  // One that is far below the nearest where that was taken is of a limit that has ended by there.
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

double Forecast::distance_to_reading(const Setting& at) const {
  return readings_.empty() ? 1.0 : (readings_for(at)[0]->at - at).norm();
}

bool Forecast::is_known(const Setting& at) const {
  const Reading* const nearest = readings_for(at)[0];
  return nearest == nullptr || nearest->trend != Trend::ragged || (nearest->at - at).norm() < 0.015;
}

bool Forecast::is_even() const {
  return std::ranges::all_of(readings_, [](const Reading& reading) { return reading.trend == Trend::even; });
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

double Forecast::snagged(const Setting& at, double radius) const {
  double least = any_depth;
  for (const Reading& snag : snags_)
    if ((snag.at - at).norm() < std::max(radius, std::min(-snag.leeway, 0.025))) least = std::min(least, snag.leeway);
  return least;
}

double Forecast::outlook(const Setting& at) const {
  double least = smooth(at);
  for (const Reading& snag : snags_) least = std::min(least, snag.leeway + (snag.at - at).norm() / 2 - 1);
  return least;
}

}  // namespace crewfit
