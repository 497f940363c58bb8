#include "analysis/design/prospect.h"

namespace crewfit {
namespace {

double rate_of(const Remedy& remedy, const Control& target, const Mark& mark) {
  Vec3 rates = Vec3::Zero();
  if (remedy.moves_sitter) rates += mark.leeway.by_body;
  if (std::ranges::count(remedy.sites, target.name) > 0 ||
      (mark.lost_hold && std::ranges::find_first_of(target.parts, remedy.parts) != target.parts.end()))
    rates += mark.leeway.by_target;
  if (std::ranges::count(remedy.parts, mark.part) > 0) rates += mark.leeway.by_part();
  return rates.dot(remedy.direction);
}

}  // namespace

Prospect::Prospect(const FitTrial& trial, std::size_t person, std::span<const Remedy> remedies)
    : setting_(trial.fittings[person].setting),
      range_(setting_range(trial.world, trial.member)),
      is_seat_free_(trial.world.crew[trial.member].seat_choice.method == SeatChoice::Method::best),
      by_remedy_(std::ssize(trial.checks), std::ssize(remedies)) {
  inclines_.reserve(trial.checks.size());
  for (std::size_t k = 0; k < trial.checks.size(); ++k) {
    const Mark& mark = trial.fittings[person].marks[k];
    const Control& control = control_in(trial.world, trial.checks[k], mark.lost_hold);
    // An obstructed check gets no gradient: the seat search has already looked for a way past.
    const Setting slope =
        mark.is_snagged ? Setting::Zero() : slope_of(mark.leeway, trial.world, trial.member, control, mark.part);
    inclines_.push_back({mark.leeway.metres, slope});
    for (std::size_t j = 0; j < remedies.size(); ++j)
      by_remedy_(static_cast<Eigen::Index>(k), static_cast<Eigen::Index>(j)) = rate_of(remedies[j], control, mark);
  }
}

Prospect::Outlook Prospect::with(const Eigen::VectorXd& gains, SettingRange range) const {
  // A seat placed by a method is assumed to stay, except that one at an end of its travel follows that end.
  for (Eigen::Index i = 0; !is_seat_free_ && i < 2; ++i) {
    double stays = setting_[i];
    if (stays >= range_.high[i] - 1e-6)
      stays = range.high[i];
    else if (stays <= range_.low[i] + 1e-6)
      stays = range.low[i];
    range.fix(i, stays);
  }
  const Setting from = range.clamp(setting_);
  std::vector<Incline> inclines = inclines_;
  double least = any_depth;
  for (std::size_t k = 0; k < inclines.size(); ++k) {
    inclines[k].value = inclines[k].at(from - setting_) + gains[static_cast<Eigen::Index>(k)];
    least = std::min(least, inclines[k].value);
  }
  if (least > 0) return {least, 0.0};
  const Setting step = maximin(inclines, range.low - from, range.high - from);
  Outlook outlook{any_depth};
  for (const Incline& incline : inclines) {
    outlook.least = std::min(outlook.least, incline.at(step));
    outlook.shortfall += std::max(-incline.at(step), 0.0);
  }
  return outlook;
}

void Prospect::fix_failures() {
  for (Incline& incline : inclines_)
    if (incline.value <= 0) incline.slope.setZero();
}

}  // namespace crewfit
