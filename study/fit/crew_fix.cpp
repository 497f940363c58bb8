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

class CrewFixSearch {
 public:
  CrewFixSearch(const Study& study, const StudyRun& run, Assets& assets, Progress* progress)
      : study_(study),
        assets_(assets),
        progress_(progress),
        before_(results_by_requirement(run)),
        steps_(steps_for(run)) {}

  CrewFix run() {
    CrewFix best;
    CrewMoves moves;
    for (int round = 0; round < most_steps; ++round) {
      const CrewMoves last = moves;
      for (const auto& [name, step] : steps_)
        if (Vec3& move = moves.try_emplace(name, Vec3::Zero()).first->second; (move + step).norm() <= longest_move)
          move += step;
      std::erase_if(moves, [](const auto& move) { return move.second.isZero(); });
      if (moves == last) break;
      if (CrewFix fix = tried(moves); gain_of(fix) > gain_of(best)) best = std::move(fix);
    }
    CrewMoves useful = best.moves;
    std::erase_if(useful, [&](const auto& move) {
      return std::ranges::none_of(best.mended, [&](const auto& one) { return asked_by_[move.first].contains(one); });
    });
    if (useful != best.moves) best = tried(useful);
    return gain_of(best) > 0 ? best : CrewFix{};
  }

 private:
  static std::ptrdiff_t gain_of(const CrewFix& fix) { return std::ssize(fix.mended) - std::ssize(fix.broken); }

  /// For each thing that a failure names, the longest step that one asks of it.
  CrewMoves steps_for(const StudyRun& run) {
    CrewMoves steps;
    for (const auto& [requirement, result] : results_by_requirement(run)) {
      if (result.verdict != Verdict::fail) continue;
      const auto [name, step] = newton_step(run, requirement, result);
      Study asking = study_;
      asking.fit.changes = {{.move = {{name}}}};
      const Result<std::vector<Remedy>> can_move = remedies_of(asking, run.world(), requirement.member);
      if (!can_move || can_move->front().moves_sitter) continue;
      asked_by_[name].insert(requirement);
      if (Vec3& longest = steps.try_emplace(name, step).first->second; step.norm() > longest.norm()) longest = step;
    }
    return steps;
  }

  /// Runs the changed study, and takes the next steps from it.
  CrewFix tried(const CrewMoves& moves) {
    const Result<StudyRun> changed = run_study(with_moves(study_, moves), assets_, progress_);
    steps_ = changed ? steps_for(*changed) : CrewMoves{};
    if (!changed) return {};
    CrewFix fix{moves};
    for (const auto& [requirement, result] : results_by_requirement(*changed))
      if (const bool passes = result.verdict == Verdict::pass;
          passes != (before_.at(requirement).verdict == Verdict::pass))
        (passes ? fix.mended : fix.broken).push_back(requirement);
    return fix;
  }

  const Study& study_;
  Assets& assets_;
  Progress* progress_;
  CrewResults before_;
  std::map<std::string, std::set<CrewFix::Requirement>> asked_by_;
  CrewMoves steps_;
};

}  // namespace

CrewFix find_crew_fix(const Study& study, const StudyRun& run, Assets& assets, Progress* progress) {
  return CrewFixSearch(study, run, assets, progress).run();
}

}  // namespace crewfit
