#include "analysis/design/linear_model.h"

#include "core/optimise/quadratic_program.h"

namespace crewfit {
namespace {

constexpr double ample_margin = 10.0;

/// Whether the margin is to an edge that could hide the target, which one of the remedies keeps in sight.
bool is_left_to_a_remedy(const Check& check, const CheckSummary& summary, std::span<const Remedy> remedies) {
  return check.kind->target == TargetUse::seen && summary.part != no_part && !summary.lost_hold &&
         std::ranges::any_of(remedies, [&](const Remedy& remedy) {
           return remedy.is_kept_in_sight && std::ranges::count(remedy.sites, check.target.name) > 0;
         });
}

Vec3 gradient_for(const Remedy& remedy, const Control& target, const CheckSummary& summary) {
  Vec3 gradient = Vec3::Zero();
  if (remedy.moves_sitter) gradient += summary.linear_margin.body_gradient;
  if (std::ranges::count(remedy.sites, target.name) > 0 ||
      (summary.lost_hold && std::ranges::find_first_of(target.parts, remedy.parts) != target.parts.end()))
    gradient += summary.linear_margin.target_gradient;
  if (std::ranges::count(remedy.parts, summary.part) > 0) gradient += summary.linear_margin.part_gradient();
  return gradient;
}

template <typename Matrix>
void append_rows(Matrix& to, const Matrix& more) {
  to = (Matrix(to.rows() + more.rows(), to.cols()) << to, more).finished();
}

}  // namespace

LinearModel::LinearModel(const FitTrial& trial, std::size_t person, std::span<const Remedy> remedies,
                         const Design& made)
    : setting_(trial.fittings[person].setting),
      range_(setting_range(trial.world, trial.member)),
      is_seat_free_(trial.world.crew[trial.member].seat_choice.method == SeatChoice::Method::best),
      made_(made),
      found_(std::ssize(trial.checks)),
      by_setting_(found_.size(), 5),
      by_shift_(found_.size(), 3 * std::ssize(remedies)) {
  const Fitting& fitting = trial.fittings[person];
  for (Eigen::Index row = 0; row < found_.size(); ++row) {
    const auto check = static_cast<std::size_t>(row);
    const CheckSummary& summary = fitting.summaries[check];
    const Control& control = control_in(trial.world, trial.checks[check], summary.lost_hold);
    found_[row] = is_left_to_a_remedy(trial.checks[check], summary, remedies)
                      ? ample_margin
                      : std::min(summary.linear_margin.metres, ample_margin);
    // An obstructed check gets no gradient: the seat search has already looked for a way past.
    by_setting_.row(row) = summary.is_obstructed
                               ? SeatSetting::Zero()
                               : slope_of(summary.linear_margin, trial.world, trial.member, control, summary.part);
    for (Eigen::Index column = 0; const Remedy& remedy : remedies)
      by_shift_.block<1, 3>(row, 3 * column++) = gradient_for(remedy, control, summary);
  }
  const auto set_origin = [&] { at_zero_ = found_ - by_setting_ * setting_ - gains(made); };
  set_origin();
  if (fitting.verdict == Verdict::pass || !passes(gains(made), range_)) return;
  // The model passes someone who failed, so trust the seat search instead: no setting mends those checks.
  for (Eigen::Index row = 0; row < found_.size(); ++row)
    if (found_[row] <= 0) by_setting_.row(row).setZero();
  set_origin();
}

void LinearModel::add_earlier(const LinearModel& earlier) {
  // Margins jump where a limb comes free, so an earlier plane need only allow that the check passed.
  constexpr double clear_pass = 0.01;
  const Eigen::VectorXd seen = found_.cwiseMin(clear_pass).replicate(earlier.at_zero_.size() / found_.size(), 1);
  append_rows<Eigen::VectorXd>(at_zero_, earlier.at_zero_ + earlier.violations(earlier.gains(made_) - seen, setting_));
  append_rows(by_setting_, earlier.by_setting_);
  append_rows(by_shift_, earlier.by_shift_);
}

Eigen::VectorXd LinearModel::gains(const Design& design) const {
  Eigen::VectorXd sum = Eigen::VectorXd::Zero(by_shift_.rows());
  for (std::size_t i = 0; i < design.size(); ++i) sum += by_shift(i) * design[i].shift;
  return sum;
}

Eigen::VectorXd LinearModel::which_can_change() const {
  return (by_shift_.rowwise().norm() + by_setting_.cwiseAbs() * (range_.high - range_.low)).cwiseSign();
}

SettingRange LinearModel::own_range(SettingRange range) const {
  // A seat placed by a method is assumed to stay, except that one at an end of its travel follows that end.
  for (Eigen::Index i = 0; !is_seat_free_ && i < 2; ++i) {
    double stays = setting_[i];
    if (stays >= range_.high[i] - 1e-6)
      stays = range.high[i];
    else if (stays <= range_.low[i] + 1e-6)
      stays = range.low[i];
    range.fix(i, stays);
  }
  return range;
}

bool LinearModel::passes(const Eigen::VectorXd& gains, const SettingRange& range) const {
  const SettingRange own = own_range(range);
  const SeatSetting from = own.clamp(setting_);
  const Eigen::VectorXd margins = at_zero_ + gains + by_setting_ * from;
  if (margins.minCoeff() > 0) return true;
  std::vector<AffineFunction> affines;
  affines.reserve(static_cast<std::size_t>(margins.size()));
  for (Eigen::Index row = 0; row < margins.size(); ++row) affines.push_back({margins[row], by_setting_.row(row)});
  return (margins + by_setting_ * maximin(affines, own.low - from, own.high - from)).minCoeff() > 0;
}

Eigen::VectorXd LinearModel::violations(const Eigen::VectorXd& gains, const SeatSetting& at) const {
  return (-at_zero_ - gains - by_setting_ * at).cwiseMax(0.0);
}

SeatSetting LinearModel::best_setting(const Eigen::VectorXd& gains, const SettingRange& range,
                                      const SeatSetting& from) const {
  const SettingRange own = own_range(range);
  const SeatSetting half = (own.high - own.low) / 2;
  QuadraticProgram<5> program;
  for (Eigen::Index row = 0; row < gains.size(); ++row) {
    const SeatSetting slope = by_setting_.row(row);
    const double wanted = -at_zero_[row] - gains[row];
    const bool can_fail = slope.dot(own.low + half) - slope.cwiseAbs().dot(half) < wanted;
    if (can_fail && !slope.isZero()) program.at_least(slope, wanted, 1.0);
  }
  return program.solve(SeatSetting::Constant(1e-5), own.clamp(from), {own.low, own.high});
}

}  // namespace crewfit
