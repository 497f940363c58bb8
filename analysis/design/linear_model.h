#pragma once

#include "analysis/design/remedy.h"

namespace crewfit {

/// One person's margins, linearised in their seat setting and in the shifts of some remedies.
class LinearModel {
 public:
  /// The trial was of the design `made`.
  LinearModel(const FitTrial& trial, std::size_t person, std::span<const Remedy> remedies, const Design& made);

  /// Keeps the tangent planes of an earlier trial too, as a bundle method does. Each is raised if it would deny what
  /// this trial found.
  void add_earlier(const LinearModel& earlier);

  /// What a design adds to each margin.
  Eigen::VectorXd gains(const Design& design) const;
  /// The gradients of the margins in one remedy's shift, as rows.
  auto by_shift(std::size_t remedy) const { return by_shift_.middleCols<3>(3 * static_cast<Eigen::Index>(remedy)); }

  /// Whether some setting in `range` makes every margin positive.
  bool passes(const Eigen::VectorXd& gains, const SettingRange& range) const;

  /// How far each margin is below zero, at one setting.
  Eigen::VectorXd violations(const Eigen::VectorXd& gains, const SeatSetting& at) const;
  /// The setting in `range` with the least sum of squared violations, and of those the nearest to `from`.
  SeatSetting best_setting(const Eigen::VectorXd& gains, const SettingRange& range, const SeatSetting& from) const;
  /// The gradients of the margins in the setting, as rows.
  const Eigen::Matrix<double, Eigen::Dynamic, 5>& by_setting() const { return by_setting_; }

  /// 1 for each margin that has a gradient, and otherwise 0.
  Eigen::VectorXd which_can_change() const;

  /// The part of `range` that the person's way of setting the seat leaves them.
  SettingRange own_range(SettingRange range) const;

 private:
  SeatSetting setting_;
  SettingRange range_;  ///< The range in the trial.
  bool is_seat_free_;
  Design made_;
  Eigen::VectorXd found_;    ///< The trial's margins, one for each check.
  Eigen::VectorXd at_zero_;  ///< With no change and the seat at zero. Each trial adds a row for each check.
  Eigen::Matrix<double, Eigen::Dynamic, 5> by_setting_;
  Eigen::MatrixXd by_shift_;
};

}  // namespace crewfit
