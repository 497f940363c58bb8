#pragma once

#include "analysis/design/remedy.h"

namespace crewfit {

/// One person's leeways in a trial, as linear functions of their setting and of the amounts of some remedies.
class Prospect {
 public:
  Prospect(const FitTrial& trial, std::size_t person, std::span<const Remedy> remedies);

  struct Outlook {
    double least = 0.0;      ///< Of the leeways.
    double shortfall = 0.0;  ///< The sum of all that are below zero.
  };

  /// What these amounts add to each leeway.
  Eigen::VectorXd gains(const Eigen::VectorXd& amounts) const { return by_remedy_ * amounts; }

  /// At the best setting in this range, which may differ from the trial's. It stops at any setting that will do.
  Outlook with(const Eigen::VectorXd& gains, SettingRange range) const;

  /// From now on, no setting mends what they fail.
  void fix_failures();

 private:
  Setting setting_;
  SettingRange range_;  ///< The trial's.
  bool is_seat_free_;
  std::vector<Incline> inclines_;
  Eigen::MatrixXd by_remedy_;
};

}  // namespace crewfit
