#include "study/fit/crew_fix.h"

#include <set>

#include "study/fit/changes.h"
#include "study/fit/fit_run.h"

namespace crewfit {
namespace {

using CrewMoves = std::map<std::string, Vec3>;
using CrewResults = std::map<CrewFix::Requirement, CheckResult>;

constexpr int most_steps = 4;
/// In metres. A longer move is another design, and a finer one is false precision.
constexpr double longest_move = 0.4;
constexpr double move_grid = 0.005;

CrewResults results_by_requirement(const StudyRun& run) {
  CrewResults results;
  for (std::size_t member = 0; member < run.assessment.fits.size(); ++member)
    results[{member}] = as_result(run.assessment.fits[member], {});
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i)
    results[{run.compiled.checks[i].member, i}] = run.assessment.results[i];
  return results;
}

Study with_moves(Study study, const CrewMoves& moves) {
  study.fit.changes.clear();
  Design design;
  for (const auto& [name, shift] : moves) {
    study.fit.changes.push_back({.move = {{name}}});
    design.push_back({shift.norm(), shift});
  }
  return changed_by(without_views(std::move(study)), design);
}

/// The control that is missed, or else the part that is in the way, and the step that would give a sound margin.
std::pair<std::string, Vec3> newton_step(const StudyRun& run, const CrewFix::Requirement& failed,
                                         const CheckResult& result) {
  const World& world = run.world();
  const Check check = failed.check ? run.compiled.checks[*failed.check] : fit_check(failed.member);
  const bool is_missed = result.lost_hold || (check.kind == &reach_kind && !result.has_lost_sight());
  const Vec3 gradient = is_missed ? result.linear_margin.target_gradient : result.linear_margin.part_gradient();
  if (gradient.norm() < 0.3 || (!is_missed && result.blocking_part < 0)) return {"", Vec3::Zero()};
  const Vec3 step = gradient * (marginal - result.linear_margin.metres) / gradient.squaredNorm();
  return {is_missed ? control_in(world, check, result.lost_hold).name : world.name_of(result.blocking_part),
          (step / move_grid).array().round().matrix() * move_grid};
}

/// For each thing that a failure names, the longest step that one asks of it.
CrewMoves steps_for(const Study& study, const StudyRun& run) {
  CrewMoves steps;
  for (const auto& [requirement, result] : results_by_requirement(run)) {
    if (result.verdict != Verdict::fail) continue;
    const auto [name, step] = newton_step(run, requirement, result);
    Study asking = study;
    asking.fit.changes = {{.move = {{name}}}};
    const Result<std::vector<Remedy>> can_move = remedies_of(asking, run.world(), requirement.member);
    if (!can_move || can_move->front().moves_sitter) continue;
    if (Vec3& longest = steps.try_emplace(name, step).first->second; step.norm() > longest.norm()) longest = step;
  }
  return steps;
}

CrewFix outcome_of_moves(CrewMoves moves, const CrewResults& before, const CrewResults& after) {
  CrewFix fix{std::move(moves)};
  for (const auto& [requirement, was] : before)
    if (const bool passes = after.at(requirement).verdict == Verdict::pass; passes != (was.verdict == Verdict::pass))
      (passes ? fix.mended : fix.broken).push_back(requirement);
  return fix;
}

}  // namespace

CrewFix find_crew_fix(const Study& study, const StudyRun& run, Assets& assets, Progress* progress) {
  const CrewResults before = results_by_requirement(run);
  const auto gain = [](const CrewFix& fix) {
    return std::pair(std::ssize(fix.mended) - std::ssize(fix.broken), -std::ssize(fix.moves));
  };
  CrewFix best;
  CrewMoves moves;
  CrewMoves steps = steps_for(study, run);
  std::set<std::string> given_up;
  for (int round = 0; round <= most_steps; ++round) {
    const CrewMoves tried = moves;
    for (const auto& [name, step] : steps) {
      Vec3& move = moves.try_emplace(name, Vec3::Zero()).first->second;
      move += step;
      // The last round puts back whatever has still not mended its failure.
      if (move.norm() > longest_move || round == most_steps) given_up.insert(name);
    }
    std::erase_if(moves, [&](const auto& move) { return given_up.contains(move.first) || move.second.isZero(); });
    if (moves.empty() || moves == tried) break;
    const Result<StudyRun> changed = run_study(with_moves(study, moves), assets, progress);
    if (!changed) break;
    if (CrewFix fix = outcome_of_moves(moves, before, results_by_requirement(*changed)); gain(fix) > gain(best))
      best = std::move(fix);
    steps = steps_for(study, *changed);
  }
  return best;
}

}  // namespace crewfit
