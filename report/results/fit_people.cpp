#include "report/results/fit_people.h"

#include <fmt/format.h>

#include "kinematics/anthropometry/plausibility.h"
#include "report/wording/dimension_titles.h"

namespace crewfit {

StudyRun run_of(const FitRun& run, std::size_t person, std::size_t check) {
  CompiledStudy compiled = run.compiled;
  compiled.checks = {run.trial.checks[check]};
  Member who = compiled.world.crew[run.trial.member];
  who.body = body_for(run.roster.people[person], who);
  if (who.seat) who.posture = {};
  who.pins = {};
  const SeatSetting& setting = run.trial.fittings[person].setting;
  if (who.seat) who.seat_position = setting.head<2>();
  who.seat_choice.adjustments = setting.tail<3>();
  for (std::size_t i = 0; i < compiled.world.crew.size(); ++i) {
    Member& other = compiled.world.crew[i];
    if (other.seat) other.seat_position = run.trial.others.figures[i].seat_position;
    other.seat_choice.adjustments = run.trial.others.figures[i].adjustments;
  }
  return run_with_member(std::move(compiled), run.trial.member, std::move(who));
}

std::array<std::size_t, 2> discriminating_dimensions(const FitRun& run) {
  std::vector<std::size_t> dimensions;
  if (!run.findings.stumps.empty()) dimensions.push_back(run.findings.stumps[0].dimension);
  for (const CheckFinding& finding : run.findings.checks)
    if (!finding.stumps.empty()) dimensions.push_back(finding.stumps[0].dimension);
  for (const Dimension usual : {Dimension("stature"), Dimension("sittingheight"), Dimension("weightkg")})
    if (run.roster.people[0].dimensions.knows(usual.index)) dimensions.push_back(usual.index);
  dimensions.push_back(Dimension("stature").index);
  const auto other = std::ranges::find_if(dimensions, [&](std::size_t one) { return one != dimensions[0]; });
  return {dimensions[0], other == dimensions.end() ? dimensions[0] : *other};
}

double shown_value(std::size_t dimension, double value, Units units) {
  if (!is_weight(dimension)) return value / metres_per(units);
  return units == Units::inches ? value / kilograms_per_pound : value;
}

std::string axis_title(std::size_t dimension, Units units) {
  if (!is_weight(dimension)) return fmt::format("{} ({})", dimension_titles[dimension], units_names[index_of(units)]);
  return units == Units::inches ? "weight (lb)" : "weight (kg)";
}

}  // namespace crewfit
