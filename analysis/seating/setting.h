#pragma once

#include "analysis/checks/check.h"
#include "core/optimise/maximin.h"

namespace crewfit {

/// A seat's settings in metres: fore-and-aft position, height, then up to three adjusters.
using SeatSetting = Vec5;

struct SettingRange {
  SeatSetting low = SeatSetting::Zero();
  SeatSetting high = SeatSetting::Zero();

  SeatSetting clamp(const SeatSetting& setting) const { return setting.cwiseMax(low).cwiseMin(high); }
  void fix(Eigen::Index which, double value) { low[which] = high[which] = std::clamp(value, low[which], high[which]); }
};

/// The bounds on a member's setting: the seat's free travel, with any values that the study states held fixed.
SettingRange setting_range(const World& world, std::size_t member);

/// The setting that the study states, with the rest as near to zero as the travel allows.
SeatSetting stated_setting(const World& world, std::size_t member);

SeatSetting setting_of(const Figure& figure);
void set_seat(const SeatSetting& setting, Figure& figure);

/// The gradient of a margin with respect to the setting, by the chain rule. `part` is the nearest or blocking part.
SeatSetting slope_of(const LinearMargin& linear_margin, const World& world, std::size_t member, const Control& target,
                     PartId part);

/// How far drivers put their hips behind the ball of the foot. At middling stature it is the regression of Reed et al.
/// (2002), whose coefficients are unverified. Its slope on stature is fitted to 38 measured drivers. `wheel` is the
/// steering wheel's distance behind the ball of the foot, and `height` the H-point's above the heel.
double preferred_hip_distance(double stature, double height, double wheel, double pan_angle);

}  // namespace crewfit
