#include "study/fit/fit_run.h"

#include "analysis/checks/opening.h"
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

Result<TrialSetup> set_up_trial(const Study& study, Assets& assets, Progress* progress) {
  const Reference& who = study.fit.who;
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

Result<FitTrial> run_trial(const CompiledStudy& compiled, std::size_t member, std::span<const Participant> people,
                           Progress* progress, const TrialOptions& options = {}) {
  FitTrial trial = try_people(compiled.world, member, compiled.checks, people, progress, options);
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

Result<FitRun> prepare_fit(const Study& study, Assets& assets, Progress* progress) {
  Result<TrialSetup> setup = set_up_trial(study, assets, progress);
  if (!setup) return setup.error();
  if (study.fit.surveys.empty() && study.fit.sample == 0)
    return Error{text_of(study.file), "", "say whom to try: survey files, or the size of a sample"};
  Result<Roster> roster = make_roster(study, study.fit, setup->compiled.bodies[setup->member].population.get(), assets);
  if (!roster) return roster.error();
  FitRun run{study, std::move(setup->compiled), std::move(*roster), {.member = setup->member}, {}, target_of(study)};
  run.inputs = input_files(study, assets);
  run.study.fit.who = {study.crew[setup->member].name};
  return run;
}

void sum_up(FitRun& run) {
  run.findings = findings_of(run.trial, run.sampling());
  count_refused_against(run.roster, run.findings.passing);
}

Result<FitRun> run_fit(const Study& study, Assets& assets, Progress* progress, TrialOptions options,
                       const FitRun* earlier) {
  Result<FitRun> run = prepare_fit(study, assets, progress);
  if (!run) return run;
  if (earlier != nullptr && earlier->trial.member == run->trial.member &&
      differs_only_by_translation(*earlier, study, *run->compiled.world.layout) &&
      std::ranges::equal(earlier->roster.people, run->roster.people, is_same_person))
    options.earlier = &earlier->trial;
  Result<FitTrial> trial = run_trial(run->compiled, run->trial.member, run->roster.people, progress, options);
  if (!trial) return trial.error();
  run->trial = std::move(*trial);
  sum_up(*run);
  return run;
}

Result<FitTrial> try_in(const Study& study, std::span<const Participant> people, Assets& assets, Progress* progress) {
  const Result<TrialSetup> setup = set_up_trial(study, assets, progress);
  return setup ? run_trial(setup->compiled, setup->member, people, progress) : setup.error();
}

void count_refused_against(const Roster& roster, Shares& shares) {
  for (const Sex sex : both_sexes) shares.of[sex].at_least *= roster.share_tried(sex);
}

std::vector<ChangeStop> Fix::stops(const FitTrial& trial) const {
  std::vector<ChangeStop> found = best().meets_target ? std::vector<ChangeStop>() : space->stops();
  // Every surface is a limit, but it is worth naming only for a control that people still fail.
  std::erase_if(found, [&](const ChangeStop& stop) {
    return !stop.amount && std::ranges::none_of(best().failures, [&](const CheckFinding& finding) {
      return std::ranges::count(space->remedies()[stop.change].sites, trial.checks[finding.check].target.name) > 0;
    });
  });
  return found;
}

Status compare_with_baseline(FitRun& run, Study other, Assets& assets, Progress* progress) {
  other.fit.who = run.study.fit.who;
  const Result<FitTrial> trial = try_in(other, run.roster.people, assets, progress);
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
