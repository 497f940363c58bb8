#pragma once

#include "analysis/fit/findings.h"
#include "study/fit/change_limits.h"
#include "study/fit/roster.h"

namespace crewfit {

/// The result of the search for a fix. Its figures come from a full trial of the changed study.
struct Fix {
  bool meets_target = false;    ///< If false, this is the best of the candidates tried.
  std::vector<double> amounts;  ///< In metres, for each of the study's changes.
  Study study;
  Comparison comparison;
  std::vector<std::string> side_effects;  ///< Checks of the study's own crew that pass only without the fix.
  std::vector<Boss> bosses;
  std::vector<ChangeStop> stops;  ///< What was in the way, if the target is not met.
};

/// A study's fit trial (accommodation analysis) with its results. Reports and the GUI read from this.
struct FitRun {
  Study study;
  CompiledStudy compiled;
  Roster roster;
  FitTrial trial;
  Findings findings;
  PerSex<std::optional<double>> target;
  std::optional<Fix> fix;
  std::vector<Path> inputs;

  /// Another design that this one is compared with.
  struct Baseline {
    std::string title;
    Comparison comparison;
    std::vector<Path> inputs;
  };
  std::optional<Baseline> baseline;

  Sampling sampling() const { return {roster.people, study.fit.women}; }
  bool has_target() const { return target[Sex::female] || target[Sex::male]; }
  bool has_changed_study() const { return fix && fix->study != study; }
  bool meets_target() const { return meets(findings.passing, target); }
};

/// Runs the trial that `study.fit` describes. If `options` asks for a cache, results of an `earlier` run that still
/// hold are reused.
Result<FitRun> run_fit(const Study& study, Assets& assets, Progress* progress = nullptr, TrialOptions options = {},
                       const FitRun* earlier = nullptr);

/// The study without its views, measures and volumes, which cannot affect a trial.
Study without_views(Study study);

/// Whether `study`, compiled to `layout`, differs from the run's only in its fit settings and in translations of
/// objects, parts and sites.
bool differs_only_by_translation(const FitRun& run, const Study& study, const Layout& layout);

/// Tries the same people in `other`, in the place of the member of the same name, and stores it as the baseline.
Status compare_with_baseline(FitRun& run, const Study& other, Assets& assets, Progress* progress = nullptr);

/// Whether the trial could start: the study compiles, and names a member with checks and people to try.
Status can_fit(const Study& study, Assets& assets);

/// Whether a fix can be searched for: there is a target, and changes that all resolve.
Status can_fix(const Study& study, Assets& assets);

/// Searches for the cheapest changes that meet the target. Each round proposes amounts from linearised margins, and
/// verifies them by a full trial. Does nothing if the target is already met.
Status search_fix(FitRun& run, Assets& assets, Progress* progress = nullptr);

/// The study, and each file that it or the trial read.
std::vector<Path> inputs_of(const FitRun& run);

/// The share that a least opening must let through where the trial has no target.
constexpr double usual_opening_share = 0.95;

/// The width and height of the least opening that meets the target in this check. Empty if the check has no opening,
/// or if the opening as it is does not meet the target.
std::optional<Vec2> least_opening(const FitRun& run, std::size_t check);

}  // namespace crewfit
