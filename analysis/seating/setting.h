#pragma once

#include "analysis/checks/check.h"
#include "core/optimise/maximin.h"

namespace crewfit {

/// All that a sitter sets: the seat forward, the seat up, then each of its adjusters.
using Setting = Vec5;

struct SettingRange {
  Setting low = Setting::Zero();
  Setting high = Setting::Zero();

  Setting clamp(const Setting& setting) const { return setting.cwiseMax(low).cwiseMin(high); }
  void fix(Eigen::Index which, double value) { low[which] = high[which] = std::clamp(value, low[which], high[which]); }
};

/// The travel that is free at some position, less whatever the study states for this member.
SettingRange setting_range(const World& world, std::size_t member);

/// What the study states, and otherwise as near to zero as there is.
Setting stated_setting(const World& world, std::size_t member);

Setting setting_of(const Figure& figure);
void set_seat(const Setting& setting, Figure& figure);

/// How a leeway changes with each setting. `part` is what the member comes nearest to.
Setting slope_of(const Leeway& leeway, const World& world, std::size_t member, const Control& target, PartId part);

/// How far drivers put their hips behind the ball of the foot. For someone of middling size it is Reed and others'
/// regression of 2002, whose coefficients are unverified. Its slope on stature is fitted to 38 measured drivers.
/// `wheel` is how far that is behind the ball of the foot, and `height` the H-point's above the heel.
double preferred_hip_distance(double stature, double height, double wheel, double pan_angle);

}  // namespace crewfit
