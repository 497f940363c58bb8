#include "study/fit/fix_search.h"

#include "analysis/design/cost_curve.h"
#include "analysis/seating/assessment.h"
#include "study/fit/search_sample.h"

namespace crewfit {
namespace {

/// The points of the cost curve, as multiples of the share that the target lets fail. For 95% they are 99, 97.5, 95
/// and 85%.
constexpr std::array<double, 4> curve_exclusions{0.2, 0.5, 1.0, 3.0};
/// A margin in hand, in metres. Without one, a design would fit the very people whom the search saw, and fewer others.
constexpr double usual_cushion = 0.005;
/// Further points, for when the trial has people who are more extreme than any whom the search saw.
constexpr std::array<double, 3> wider_cushions{0.015, 0.03, 0.06};

/// The larger of the two sexes' shortfalls from their targets.
double target_shortfall(const Shares& shares, const PerSex<std::optional<double>>& target) {
  double most = 0.0;
  for (const Sex sex : both_sexes) most = std::max(most, target[sex].value_or(0.0) - shares.of[sex].at_least);
  return most;
}

double greatest_difference(const Design& one, const Design& other) {
  double most = 0.0;
  for (std::size_t i = 0; i < one.size(); ++i) most = std::max(most, (one[i].shift - other[i].shift).norm());
  return most;
}

class FixSearch {
 public:
  FixSearch(const FitRun& run, DesignSpace space, SearchSample sample, Assets& assets, Progress* progress)
      : run_(run),
        space_(std::make_shared<DesignSpace>(std::move(space))),
        sample_(std::move(sample)),
        assets_(assets),
        progress_(progress),
        crew_results_(assess(run.compiled.world, run.compiled.checks).results),
        problem_{.remedies = space_->remedies(),
                 .is_buildable = [space = space_](const Design& design,
                                                  std::size_t changed) { return space->is_buildable(design, changed); },
                 .range = setting_range(run.trial.world, run.trial.member),
                 .people = sample_.people} {
    for (const Sex sex : both_sexes)
      problem_.excluded[sex] = std::max(1 - run.target[sex].value_or(0.0) / run.roster.share_tried(sex), 0.005);
    fix_.space = space_;
    fix_.searched = sample_.people.size();
    fix_.designs.push_back(tried_design(Design(problem_.remedies.size()), run.study, run.trial));
  }

  Result<Fix> run() {
    const Result<std::vector<Proposal>> curve = settled_curve();
    if (!curve) return curve.error();
    // The design for the most people is dear, and stands in only for points of the curve that cannot be reached.
    const std::size_t skipped = curve->size() > curve_exclusions.size() ? 1 : 0;
    for (std::size_t i = curve->size(); i > skipped; --i)
      if (const Status tried = confirm((*curve)[i - 1].design); !tried) return tried.error();
    for (const double cushion : wider_cushions) {
      if (is_met() || curve->front().exclusion > 1) break;
      const Design design =
          cost_curve(problem_, std::span(curve_exclusions).first(1), cushion, progress_).back().design;
      if (const Status tried = confirm(design); !tried) return tried.error();
    }
    std::ranges::stable_sort(fix_.designs, {}, &TriedDesign::cost);
    const auto rank = [&](const TriedDesign& one) {
      return one.meets_target ? 0.0 : 1 + target_shortfall(one.comparison.after, run_.target);
    };
    fix_.chosen = static_cast<std::size_t>(std::ranges::min_element(fix_.designs, {}, rank) - fix_.designs.begin());
    return fix_;
  }

 private:
  bool is_met() const { return std::ranges::any_of(fix_.designs, &TriedDesign::meets_target); }

  /// Sequential linearisation: the sample is tried in the design that was last proposed, until that stays put or
  /// a second proposal has met the target.
  Result<std::vector<Proposal>> settled_curve() {
    constexpr int most_trials = 5;
    constexpr double settled = 0.012;
    Result<FitTrial> trial = try_in(run_.study, sample_.people, assets_, progress_);
    if (!trial) return trial.error();
    space_->keep_in_sight(*trial, sample_.people, std::ranges::min(problem_.excluded) / 4);
    Design design = problem_.start = space_->cheapest();
    std::vector<Proposal> curve;
    for (int round = 0; round < most_trials; ++round) {
      if (round > 0 || cost_of(problem_.remedies, design) > 0)
        trial = try_in(changed_by(run_.study, design), sample_.people, assets_, progress_);
      if (!trial) return trial.error();
      report(progress_, "Searching for a fix");
      const std::vector<LinearModel> earlier = std::exchange(problem_.models, {});
      for (std::size_t i = 0; i < sample_.people.size(); ++i) {
        LinearModel& model = problem_.models.emplace_back(*trial, i, problem_.remedies, design);
        if (round > 0) model.add_earlier(earlier[i]);
      }
      curve = cost_curve(problem_, curve_exclusions, usual_cushion, progress_);
      const auto wanted = std::ranges::find(curve, curve_exclusions[1], &Proposal::exclusion);
      const Design& next = (wanted == curve.end() ? curve.front() : *wanted).design;
      const Shares passing = shares_of({sample_.people}, [&](std::size_t i) { return trial->fittings[i].verdict; });
      if (greatest_difference(std::exchange(design, next), next) < settled ||
          (round >= 2 && meets(passing, run_.target)))
        break;
    }
    return curve;
  }

  TriedDesign tried_design(const Design& design, const Study& study, const FitTrial& trial) const {
    TriedDesign tried{design, cost_of(problem_.remedies, design), study, compare(run_.trial, trial, run_.sampling())};
    std::vector<Participant> held_out;
    std::vector<Verdict> verdicts;
    for (std::size_t i = 0; i < trial.fittings.size(); ++i) {
      if (!sample_.is_held_out[i]) continue;
      held_out.push_back(run_.roster.people[i]);
      verdicts.push_back(trial.fittings[i].verdict);
    }
    tried.held_out = shares_of({held_out, run_.study.fit.women}, [&](std::size_t i) { return verdicts[i]; });
    count_refused_against(run_.roster, tried.comparison.after);
    tried.meets_target = meets(tried.comparison.after, run_.target) && meets(tried.held_out, run_.target);
    tried.failures = findings_of(trial, run_.sampling()).checks;
    std::erase_if(tried.failures, [](const CheckFinding& finding) { return finding.failures == 0; });
    return tried;
  }

  Status confirm(const Design& design) {
    if (std::ranges::count(fix_.designs, design, &TriedDesign::design) > 0) return Done{};
    const Study changed = changed_by(run_.study, design);
    const Result<FitTrial> trial = try_in(changed, run_.roster.people, assets_, progress_);
    const Result<CompiledStudy> compiled = trial ? compile(changed, assets_) : trial.error();
    if (!compiled) return compiled.error();
    TriedDesign& tried = fix_.designs.emplace_back(tried_design(design, changed, *trial));
    tried.left_behind = space_->left_behind(design);
    tried.bosses = space_->bosses(design, *compiled->world.layout);
    const std::vector<CheckResult> results = assess(compiled->world, compiled->checks).results;
    for (std::size_t i = 0; i < results.size(); ++i)
      if (const Check& check = run_.compiled.checks[i];
          crew_results_[i].verdict == Verdict::pass && results[i].verdict != Verdict::pass)
        tried.side_effects.push_back(fmt::format("{}: {}", compiled->world.crew[check.member].name, check.name));
    return Done{};
  }

  const FitRun& run_;
  std::shared_ptr<DesignSpace> space_;
  SearchSample sample_;
  Assets& assets_;
  Progress* progress_;
  std::vector<CheckResult> crew_results_;
  DesignProblem problem_;
  Fix fix_;
};

}  // namespace

Status can_fix(const Study& study, Assets& assets) {
  const Result<FitRun> run = prepare_fit(study, assets);
  if (!run) return run.error();
  if (!run->has_target()) return Error{text_of(study.file), "", "a fix needs a target"};
  for (const Sex sex : both_sexes)
    if (run->target[sex] && std::ranges::count(run->roster.people, sex, &Participant::sex) == 0)
      return Error{
          text_of(study.file), "",
          fmt::format(R"(nobody {} is tried, so no fix could meet their target; try one sex only, with --sex or "sex")",
                      sex_names[index_of(sex)])};
  if (study.fit.changes.empty())
    return Error{text_of(study.file), "", R"(a fix needs "changes" under "fit": what may be moved, and how far)"};
  const Result<DesignSpace> space = DesignSpace::of(study, run->compiled.world, run->trial.member, assets);
  return space ? Status(Done{}) : space.error();
}

Status search_fix(FitRun& run, Assets& assets, Progress* progress) {
  if (run.meets_target()) return Done{};
  Result<DesignSpace> space = DesignSpace::of(run.study, run.compiled.world, run.trial.member, assets);
  Result<SearchSample> sample = space ? search_sample(run, assets) : space.error();
  Result<Fix> fix =
      sample ? FixSearch(run, std::move(*space), std::move(*sample), assets, progress).run() : sample.error();
  if (!fix) return fix.error();
  run.fix = std::move(*fix);
  return Done{};
}

}  // namespace crewfit
