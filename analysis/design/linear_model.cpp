#include "analysis/design/linear_model.h"

namespace crewfit {
namespace {

double rate_of(const Remedy& remedy, const Control& target, const CheckSummary& summary) {
  Vec3 rates = Vec3::Zero();
  if (remedy.moves_sitter) rates += summary.linear_margin.body_gradient;
  if (std::ranges::count(remedy.sites, target.name) > 0 ||
      (summary.lost_hold && std::ranges::find_first_of(target.parts, remedy.parts) != target.parts.end()))
    rates += summary.linear_margin.target_gradient;
  if (std::ranges::count(remedy.parts, summary.part) > 0) rates += summary.linear_margin.part_gradient();
  return rates.dot(remedy.direction);
}

}  // namespace

LinearModel::LinearModel(const FitTrial& trial, std::size_t person, std::span<const Remedy> remedies)
    : setting_(trial.fittings[person].setting),
      range_(setting_range(trial.world, trial.member)),
      is_seat_free_(trial.world.crew[trial.member].seat_choice.method == SeatChoice::Method::best),
      by_remedy_(std::ssize(trial.checks), std::ssize(remedies)) {
  affines_.reserve(trial.checks.size());
  for (std::size_t k = 0; k < trial.checks.size(); ++k) {
    const CheckSummary& summary = trial.fittings[person].summaries[k];
    const Control& control = control_in(trial.world, trial.checks[k], summary.lost_hold);
    // An obstructed check gets no gradient: the seat search has already looked for a way past.
    const SeatSetting slope = summary.is_obstructed
                                  ? SeatSetting::Zero()
                                  : slope_of(summary.linear_margin, trial.world, trial.member, control, summary.part);
    affines_.push_back({summary.linear_margin.metres, slope});
    for (std::size_t j = 0; j < remedies.size(); ++j)
      by_remedy_(static_cast<Eigen::Index>(k), static_cast<Eigen::Index>(j)) = rate_of(remedies[j], control, summary);
  }
}

LinearModel::Prediction LinearModel::with(const Eigen::VectorXd& gains, SettingRange range) const {
  // A seat placed by a method is assumed to stay, except that one at an end of its travel follows that end.
  for (Eigen::Index i = 0; !is_seat_free_ && i < 2; ++i) {
    double stays = setting_[i];
    if (stays >= range_.high[i] - 1e-6)
      stays = range.high[i];
    else if (stays <= range_.low[i] + 1e-6)
      stays = range.low[i];
    range.fix(i, stays);
  }
  const SeatSetting from = range.clamp(setting_);
  std::vector<AffineFunction> affines = affines_;
  double least = any_depth;
  for (std::size_t k = 0; k < affines.size(); ++k) {
    affines[k].value = affines[k].at(from - setting_) + gains[static_cast<Eigen::Index>(k)];
    least = std::min(least, affines[k].value);
  }
  if (least > 0) return {least, 0.0};
  const SeatSetting step = maximin(affines, range.low - from, range.high - from);
  Prediction prediction{any_depth};
  for (const AffineFunction& affine : affines) {
    prediction.least = std::min(prediction.least, affine.at(step));
    prediction.shortfall += std::max(-affine.at(step), 0.0);
  }
  return prediction;
}

void LinearModel::freeze_failures() {
  for (AffineFunction& affine : affines_)
    if (affine.value <= 0) affine.slope.setZero();
}

}  // namespace crewfit
