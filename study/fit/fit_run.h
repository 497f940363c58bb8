#pragma once

#include "analysis/fit/findings.h"
#include "study/fit/design_space.h"
#include "study/fit/roster.h"

namespace crewfit {

/// A design that the search for a fix proposed. Its figures come from a full trial of the changed study.
struct TriedDesign {
  Design design;  ///< For each of the study's changes.
  double cost = 0.0;
  Study study;
  Comparison comparison;
  Shares held_out;            ///< Of those whom the search did not see.
  bool meets_target = false;  ///< Among them, and among everyone.
  std::vector<CheckFinding> failures;
  std::vector<std::string> side_effects;  ///< Checks of the study's own crew that pass only without it.
  std::vector<Boss> bosses;
  std::vector<std::string> left_behind;
};

struct Fix {
  std::vector<TriedDesign> designs;  ///< From the cheapest, which is the design as it stands.
  std::size_t chosen = 0;            ///< The cheapest that meets the target, or else the nearest.
  std::size_t searched = 0;          ///< How many people the search saw.
  std::shared_ptr<const DesignSpace> space;

  const TriedDesign& best() const { return designs[chosen]; }
  /// What was in the way of the best design, if it misses the target.
  std::vector<ChangeStop> stops(const FitTrial& trial) const;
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
  bool has_changed_study() const { return fix && fix->chosen > 0; }
  bool meets_target() const { return meets(findings.passing, target); }
};

/// Runs the trial that `study.fit` describes. If `options` asks for a cache, results of an `earlier` run that still
/// hold are reused.
Result<FitRun> run_fit(const Study& study, Assets& assets, Progress* progress = nullptr, TrialOptions options = {},
                       const FitRun* earlier = nullptr);

/// The same run with nobody tried yet, for those who try the people elsewhere and then call `sum_up`.
Result<FitRun> prepare_fit(const Study& study, Assets& assets, Progress* progress = nullptr);
void sum_up(FitRun& run);

/// Tries these people in the place that `study.fit` names.
Result<FitTrial> try_in(const Study& study, std::span<const Participant> people, Assets& assets,
                        Progress* progress = nullptr);

/// Counts rejected rows as failures in the lower bound, since they may be the very people who would fail.
void count_refused_against(const Roster& roster, Shares& shares);

/// The study without its views, measures and volumes, which cannot affect a trial.
Study without_views(Study study);

/// Whether `study`, compiled to `layout`, differs from the run's only in its fit settings and in translations of
/// objects, parts and sites.
bool differs_only_by_translation(const FitRun& run, const Study& study, const Layout& layout);

/// Tries the same people in `other`, in the place of the member of the same name, and stores it as the baseline.
Status compare_with_baseline(FitRun& run, Study other, Assets& assets, Progress* progress = nullptr);

/// The study, and each file that it or the trial read.
std::vector<Path> inputs_of(const FitRun& run);

/// The share that a least opening must let through where the trial has no target.
constexpr double usual_opening_share = 0.95;

/// The width and height of the least opening that meets the target in this check. Empty if the check has no opening,
/// or if the opening as it is does not meet the target.
std::optional<Vec2> least_opening(const FitRun& run, std::size_t check);

}  // namespace crewfit
