#include "analysis/design/estimate.h"

#include "analysis/design/linear_model.h"
#include "core/base/parallel.h"

namespace crewfit {
namespace {

/// Shifts that differ by less, in metres, are the same but for rounding.
constexpr double same_shift = 5e-5;

/// The error of a predicted margin, as a fraction of the move. Both are estimates. A blocked limb's miss says little
/// about where it would be free.
constexpr double smooth_uncertainty = 0.25;
constexpr double obstructed_uncertainty = 1.0;

const Vec3& shift_in(const Remedy& move) { return move.values.front().shift; }

Remedy& move_by(const Vec3& shift, std::vector<Remedy>& moves) {
  const auto same =
      std::ranges::find_if(moves, [&](const Remedy& move) { return (shift_in(move) - shift).norm() < same_shift; });
  return same != moves.end() ? *same : moves.emplace_back(Remedy{.values = {{shift.norm(), shift}}});
}

bool is_moved_by(const Remedy& move, const FitTrial& trial, std::size_t check, const CheckSummary& summary) {
  return move.moves_sitter || std::ranges::count(move.parts, summary.part) > 0 ||
         std::ranges::count(move.sites, control_in(trial.world, trial.checks[check], summary.lost_hold).name) > 0;
}

Eigen::VectorXd uncertainties_of(const FitTrial& trial, const Fitting& fitting, std::span<const Remedy> moves) {
  Eigen::VectorXd uncertainties = Eigen::VectorXd::Zero(std::ssize(trial.checks));
  for (std::size_t k = 0; k < trial.checks.size(); ++k)
    for (const Remedy& move : moves)
      if (const CheckSummary& summary = fitting.summaries[k]; summary.is_length && is_moved_by(move, trial, k, summary))
        uncertainties[static_cast<Eigen::Index>(k)] +=
            shift_in(move).norm() * (summary.is_obstructed ? obstructed_uncertainty : smooth_uncertainty);
  return uncertainties;
}

}  // namespace

std::vector<Remedy> moves_between(const FitTrial& trial, const Layout& moved) {
  const Layout& layout = *trial.world.layout;
  const auto shift_of = [&](PartId part) -> Vec3 {
    const Box& bounds = layout.scene.part(part).bounds;
    return bounds.isEmpty() ? Vec3::Zero() : Vec3(moved.scene.part(part).bounds.center() - bounds.center());
  };
  std::vector<Remedy> moves;
  for (PartId part = 0; std::cmp_less(part, layout.scene.parts.size()); ++part)
    move_by(shift_of(part), moves).parts.push_back(part);
  for (std::size_t i = 0; i < layout.controls.size(); ++i) {
    const Control& control = layout.controls[i];
    const Vec3 shift =
        control.position ? Vec3(*moved.controls[i].position - *control.position) : shift_of(control.parts[0]);
    move_by(shift, moves).sites.push_back(control.name);
  }
  if (const std::optional<std::size_t>& seat = trial.world.crew[trial.member].seat)
    move_by(moved.seats[*seat].world_from_seat.translation - layout.seats[*seat].world_from_seat.translation, moves)
        .moves_sitter = true;
  std::erase_if(moves, [](const Remedy& move) { return shift_in(move).norm() < same_shift; });
  return moves;
}

AccommodationEstimate::AccommodationEstimate(const FitTrial& before, std::span<const Remedy> moves)
    : people_(before.fittings.size()) {
  const SettingRange range = setting_range(before.world, before.member);
  const Design as_it_was(moves.size());
  Design moved(moves.size());
  std::ranges::transform(moves, moved.begin(), [](const Remedy& move) { return move.values.front(); });
  parallel_for(people_.size(), [&](std::size_t i) {
    const Fitting& fitting = before.fittings[i];
    const bool passed = fitting.verdict == Verdict::pass;
    const Eigen::VectorXd uncertainties = uncertainties_of(before, fitting, moves);
    people_[i] = {passed, passed, passed};
    if (uncertainties.isZero(0.0)) return;
    const LinearModel model(before, i, moves, as_it_was);
    const auto passes_with = [&](const Eigen::VectorXd& gains) { return model.passes(gains, range); };
    const Eigen::VectorXd gains = model.gains(moved);
    Person& person = people_[i];
    person.passes = passes_with(gains);
    person.surely_passes = person.passes && passes_with(gains - uncertainties);
    person.may_pass = person.passes || passes_with(gains + uncertainties);
  });
}

Verdict AccommodationEstimate::verdict_of(std::size_t person) const {
  return people_[person].exact.value_or(people_[person].passes ? Verdict::pass : Verdict::fail);
}

std::size_t AccommodationEstimate::settled() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(people_, [](const Person& person) { return person.exact.has_value(); }));
}

std::optional<EstimatedShare> AccommodationEstimate::passing(const Sampling& sampling, std::optional<Sex> sex) const {
  const auto share_of = [&](const auto& is_so) {
    const Shares shares =
        shares_of(sampling, [&](std::size_t i) { return is_so(people_[i]) ? Verdict::pass : Verdict::fail; });
    return sex ? shares.of[*sex] : shares.all;
  };
  const Share tried = share_of([](const Person& one) { return one.exact.has_value(); });
  if (tried.people == 0) return std::nullopt;
  const auto share_by = [&](bool Person::* passes) {
    return share_of([&](const Person& one) { return one.exact ? one.exact == Verdict::pass : one.*passes; }).share;
  };
  EstimatedShare found{share_by(&Person::passes), {share_by(&Person::surely_passes), share_by(&Person::may_pass)}};
  if (tried.count == 0) return found;

  const Share gained = share_of([](const Person& one) { return one.exact == Verdict::pass && !one.passes; });
  const Share lost = share_of([](const Person& one) { return one.exact && one.exact != Verdict::pass && one.passes; });
  const double left = 1 - tried.share;
  const double correction = (gained.share - lost.share) / tried.share * left;
  const double spread =
      2 * std::sqrt(static_cast<double>(gained.count + lost.count)) / static_cast<double>(tried.count) * left;
  const double known = share_of([](const Person& one) { return one.exact == Verdict::pass; }).share;
  const Range possible{known, known + left};
  found.share = possible.clamp(found.share + correction);
  found.interval = {possible.clamp(std::min(found.interval.low, found.share - spread)),
                    possible.clamp(std::max(found.interval.high, found.share + spread))};
  return found;
}

}  // namespace crewfit
