#include "study/fit/fit_run.h"

#include "analysis/checks/opening.h"
#include "analysis/seating/assessment.h"
#include "core/optimise/bisection.h"
#include "study/assets/input_files.h"
#include "study/compile/resolve.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

struct TrialSetup {
  CompiledStudy compiled;
  std::size_t member = 0;
};

Result<TrialSetup> set_up_trial(const Study& study, const Reference& who, Assets& assets, Progress* progress) {
  Result<CompiledStudy> compiled = compile(study, assets, progress);
  if (!compiled) return compiled.error();
  if (!compiled->omissions.empty()) return compiled->omissions.front();
  if (who.text.empty() && study.crew.size() != 1)
    return Error{text_of(study.file), "",
                 fmt::format("say who is to be replaced; the crew are: {}", fmt::join(names_of(study.crew), ", "))};
  const Result<std::size_t> member =
      who.text.empty() ? std::size_t{0} : index_by_name(study, study.crew, who, "crew member");
  if (!member) return member.error();
  // With no checks, everyone would pass.
  if (std::ranges::count(compiled->checks, *member, &Check::member) == 0)
    return error_at(study, study.crew[*member].origin,
                    fmt::format(R"("{}" has no checks to be tried on)", study.crew[*member].name));
  // Check names become CSV columns, so make them unique.
  std::vector<std::string> taken{"subject", "sex", "pass"};
  for (Check& check : compiled->checks)
    if (check.member == *member) taken.push_back(check.name = unused_name(check.name, taken));
  return TrialSetup{std::move(*compiled), *member};
}

Result<Roster> roster_for(const Study& study, const TrialSetup& setup, const Assets& assets) {
  if (study.fit.surveys.empty() && study.fit.sample == 0)
    return Error{text_of(study.file), "", "say whom to try: survey files, or the size of a sample"};
  return make_roster(study, study.fit, setup.compiled.bodies[setup.member].population.get(), assets);
}

Result<FitTrial> run_trial(const TrialSetup& setup, const Roster& roster, Progress* progress,
                           const TrialOptions& options = {}) {
  FitTrial trial =
      try_people(setup.compiled.world, setup.member, setup.compiled.checks, roster.people, progress, options);
  if (is_cancelled(progress)) return Error{.what = "cancelled"};
  return trial;
}

PerSex<std::optional<double>> target_of(const Study& study) {
  PerSex<std::optional<double>> target;
  for (const Sex sex : both_sexes)
    if (study.fit.sex.value_or(sex) == sex)
      target[sex] = std::max(study.fit.target[index_of(sex)], study.required_target[index_of(sex)]);
  return target;
}

/// The share of one sex's survey rows that could be tried. A rejected row with no sex counts against both.
double share_tried(const Roster& roster, Sex sex) {
  const auto tried = static_cast<double>(std::ranges::count(roster.people, sex, &Participant::sex));
  const auto refused = static_cast<double>(
      std::ranges::count_if(roster.refused, [&](const Roster::Note& note) { return note.sex.value_or(sex) == sex; }));
  return tried > 0 ? tried / (tried + refused) : 1.0;
}

/// Counts rejected rows as failures in the lower bound, since they may be the very people who would fail.
void count_refused_against(const Roster& roster, Shares& shares) {
  for (const Sex sex : both_sexes) shares.of[sex].at_least *= share_tried(roster, sex);
}

PerSex<std::optional<double>> needed_of_those_tried(const FitRun& run) {
  PerSex<std::optional<double>> needed = run.target;
  for (const Sex sex : both_sexes)
    if (needed[sex]) needed[sex] = std::min(*needed[sex] / share_tried(run.roster, sex), 1.0);
  return needed;
}

Comparison compared_with(const FitRun& run, const FitTrial& changed) {
  Comparison comparison = compare(run.trial, changed, run.sampling());
  count_refused_against(run.roster, comparison.after);
  return comparison;
}

/// The larger of the two sexes' shortfalls from their targets.
double target_shortfall(const Shares& shares, const PerSex<std::optional<double>>& target) {
  double most = 0.0;
  for (const Sex sex : both_sexes) most = std::max(most, target[sex].value_or(0.0) - shares.of[sex].at_least);
  return most;
}

std::vector<std::string> side_effects(const FitRun& run, const CompiledStudy& changed) {
  const CompiledStudy& old = run.compiled;
  const Assessment before = assess(old.world, old.checks);
  const Assessment after = assess(changed.world, changed.checks);
  std::vector<std::string> broken;
  for (std::size_t i = 0; i < old.checks.size(); ++i)
    if (before.results[i].verdict == Verdict::pass && after.results[i].verdict != Verdict::pass)
      broken.push_back(fmt::format("{}: {}", old.world.crew[old.checks[i].member].name, old.checks[i].name));
  return broken;
}

/// Differences in the person rather than the design, which would confound a comparison.
std::vector<std::string_view> differences_between(const Member& one, const Member& other) {
  const bool seat_alike = one.seat_choice.method == other.seat_choice.method &&
                          one.seat_position.has_value() == other.seat_position.has_value();
  std::vector<std::string_view> differences;
  if (one.body->kit != other.body->kit) differences.emplace_back("kit");
  if (one.harness != other.harness) differences.emplace_back("harness");
  if (one.mobility != other.mobility) differences.emplace_back("joint ranges");
  if (!seat_alike) differences.emplace_back("way of setting the seat");
  return differences;
}

Study without_positions(Study study) {
  study.fit = {};
  for (ObjectSpec& object : study.objects) {
    object.position.setZero();
    if (object.mesh) object.mesh->moved.clear();
    for (SiteSpec& site : object.sites)
      if (site.position) site.position->setZero();
  }
  return without_views(std::move(study));
}

bool is_same_person(const Participant& one, const Participant& other) {
  return one.sex == other.sex && one.dimensions == other.dimensions;
}

}  // namespace

Study without_views(Study study) {
  study.views.clear();
  study.measures.clear();
  study.volumes.clear();
  return study;
}

bool differs_only_by_translation(const FitRun& run, const Study& study, const Layout& layout) {
  const Layout& was = *run.trial.world.layout;
  const auto kind_of = [](const Control& control) { return std::pair(control.name, control.position.has_value()); };
  // A mesh file may have been read again.
  return was.scene.parts.size() == layout.scene.parts.size() && was.seats.size() == layout.seats.size() &&
         std::ranges::equal(was.objects, layout.objects, {}, &PlacedObject::model, &PlacedObject::model) &&
         std::ranges::equal(was.controls, layout.controls, {}, kind_of, kind_of) &&
         without_positions(run.study) == without_positions(study);
}

Result<FitRun> run_fit(const Study& study, Assets& assets, Progress* progress, TrialOptions options,
                       const FitRun* earlier) {
  Result<TrialSetup> setup = set_up_trial(study, study.fit.who, assets, progress);
  Result<Roster> roster = setup ? roster_for(study, *setup, assets) : setup.error();
  if (!roster) return roster.error();
  if (earlier != nullptr && earlier->trial.member == setup->member &&
      differs_only_by_translation(*earlier, study, *setup->compiled.world.layout) &&
      std::ranges::equal(earlier->roster.people, roster->people, is_same_person))
    options.earlier = &earlier->trial;
  Result<FitTrial> trial = run_trial(*setup, *roster, progress, options);
  if (!trial) return trial.error();
  FitRun run{study, std::move(setup->compiled), std::move(*roster), std::move(*trial), {}, target_of(study)};
  run.inputs = input_files(study, assets);
  run.study.fit.who = {study.crew[setup->member].name};
  run.findings = findings_of(run.trial, run.sampling());
  count_refused_against(run.roster, run.findings.passing);
  return run;
}

Status compare_with_baseline(FitRun& run, const Study& other, Assets& assets, Progress* progress) {
  const Result<TrialSetup> setup = set_up_trial(other, run.study.fit.who, assets, progress);
  const Result<FitTrial> trial = setup ? run_trial(*setup, run.roster, progress) : setup.error();
  if (!trial) return trial.error();
  run.baseline = {text_of(other.file.filename()), compare(*trial, run.trial, run.sampling()),
                  input_files(other, assets)};
  if (const auto differences =
          differences_between(run.trial.world.crew[run.trial.member], trial->world.crew[trial->member]);
      !differences.empty())
    run.compiled.warnings.push_back(
        {text_of(other.file), "",
         fmt::format("the two studies also differ in the person's {}, so a gain or loss may not be the design's",
                     fmt::join(differences, ", "))});
  return Done{};
}

Status can_fit(const Study& study, Assets& assets) {
  const Result<TrialSetup> setup = set_up_trial(study, study.fit.who, assets, nullptr);
  const Result<Roster> roster = setup ? roster_for(study, *setup, assets) : setup.error();
  return roster ? Status(Done{}) : roster.error();
}

Status can_fix(const Study& study, Assets& assets) {
  const PerSex<std::optional<double>> target = target_of(study);
  if (!target[Sex::female] && !target[Sex::male]) return Error{text_of(study.file), "", "a fix needs a target"};
  if (study.fit.changes.empty())
    return Error{text_of(study.file), "", R"(a fix needs "changes" under "fit": what may be moved, and how far)"};
  const Result<TrialSetup> setup = set_up_trial(study, study.fit.who, assets, nullptr);
  const Result<std::vector<Remedy>> remedies =
      setup ? remedies_of(study, setup->compiled.world, setup->member) : setup.error();
  return remedies ? Status(Done{}) : remedies.error();
}

Status search_fix(FitRun& run, Assets& assets, Progress* progress) {
  constexpr int most_trials = 6;
  if (run.meets_target()) return Done{};
  const Layout& layout = *run.compiled.world.layout;
  Result<std::vector<Remedy>> remedies = remedies_of(run.study, run.compiled.world, run.trial.member);
  Result<std::vector<ChangeStop>> stops =
      remedies ? limit_to_free_space(run.study, layout, assets, *remedies) : remedies.error();
  if (!stops) return stops.error();
  std::vector<double> made(remedies->size());
  FitTrial last = run.trial;
  Fix best{false, made, run.study, compared_with(run, run.trial)};
  std::optional<CompiledStudy> best_compiled;
  const auto rank = [&](const Fix& fix) {
    return std::pair(target_shortfall(fix.comparison.after, run.target), cost_of(*remedies, fix.amounts));
  };
  const PerSex<std::optional<double>> needed = needed_of_those_tried(run);
  double cushion = 0.0003;
  for (int pass = 0; pass < most_trials; ++pass) {
    report(progress, "Searching for a fix");
    const Proposal proposal = propose(last, run.roster.people, *remedies, made, needed, cushion);
    if (proposal.amounts == made) break;
    if (best.meets_target && cost_of(*remedies, proposal.amounts) > 0.95 * rank(best).second - 0.001) break;
    made = proposal.amounts;
    Study changed = changed_by(run.study, made);
    const Result<TrialSetup> setup = set_up_trial(changed, changed.fit.who, assets, progress);
    if (!setup) return setup.error();
    if (const std::vector<ChangeStop> met = clashes(layout, *setup->compiled.world.layout, *remedies); !met.empty()) {
      stops->insert(stops->end(), met.begin(), met.end());
      break;
    }
    Result<FitTrial> trial = run_trial(*setup, run.roster, progress);
    if (!trial) return trial.error();
    last = std::move(*trial);
    Fix fix{false, made, std::move(changed), compared_with(run, last)};
    fix.meets_target = meets(fix.comparison.after, run.target);
    if (!fix.meets_target && pass > 0) cushion += 0.001 * pass;
    if (rank(fix) >= rank(best)) continue;
    best = std::move(fix);
    best_compiled = setup->compiled;
  }
  if (best_compiled) {
    best.side_effects = side_effects(run, *best_compiled);
    best.bosses = bosses(layout, *best_compiled->world.layout, *remedies);
  }
  if (!best.meets_target) best.stops = std::move(*stops);
  run.fix = std::move(best);
  return Done{};
}

std::vector<Path> inputs_of(const FitRun& run) {
  std::vector<Path> files = run.inputs;
  const auto add = [&](const Path& file) {
    if (std::ranges::count(files, file) == 0) files.push_back(file);
  };
  if (run.baseline) std::ranges::for_each(run.baseline->inputs, add);
  return files;
}

std::optional<Vec2> least_opening(const FitRun& run, std::size_t check) {
  const std::optional<Opening>& opening = run.trial.checks[check].terms.as<OpeningTerms>().opening;
  if (!opening) return std::nullopt;
  PerSex<std::optional<double>> target = run.target;
  for (const Sex sex : both_sexes)
    if (!run.has_target() && run.findings.passing.of[sex].people > 0) target[sex] = usual_opening_share;
  const auto is_met_with = [&](double narrowing) {
    const auto verdict_of = [&](std::size_t person) {
      const Fitting& fitting = run.trial.fittings[person];
      if (fitting.summaries.empty()) return Verdict::unsolved;
      const CheckSummary& summary = fitting.summaries[check];
      return !fitting.fits() || (summary.verdict == Verdict::pass && summary.margin < narrowing) ? Verdict::fail
                                                                                                 : summary.verdict;
    };
    return meets(shares_of(run.sampling(), verdict_of), target);
  };
  if (!is_met_with(0.0)) return std::nullopt;
  return opening->narrowed_by(bisect_to_width({0.0, opening->width}, 1e-4, is_met_with).low);
}

}  // namespace crewfit
