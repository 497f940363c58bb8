#pragma once

#include "analysis/design/remedy.h"

namespace crewfit {

/// One person's margins in a trial, linearised in their seat setting and in the amounts of some remedies.
class LinearModel {
 public:
  LinearModel(const FitTrial& trial, std::size_t person, std::span<const Remedy> remedies);

  struct Prediction {
    double least = 0.0;      ///< The least margin.
    double shortfall = 0.0;  ///< The total size of the negative margins.
  };

  /// What these amounts of the remedies add to each margin.
  Eigen::VectorXd gains(const Eigen::VectorXd& amounts) const { return by_remedy_ * amounts; }

  /// The prediction at the maximin setting in `range`, or at the present setting if everything passes there.
  Prediction with(const Eigen::VectorXd& gains, SettingRange range) const;

  /// Zeroes the failing checks' gradients, so that no seat setting is predicted to mend them.
  void freeze_failures();

 private:
  SeatSetting setting_;
  SettingRange range_;  ///< The range in the trial.
  bool is_seat_free_;
  std::vector<AffineFunction> affines_;
  Eigen::MatrixXd by_remedy_;
};

}  // namespace crewfit
