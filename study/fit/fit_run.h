#pragma once

#include "analysis/fit/findings.h"
#include "study/compile/compile.h"
#include "study/fit/roster.h"

namespace crewfit {

/// What the search for a fix came to. Its figures are from a trial of the changed study.
struct Fix {
  bool meets_target = false;    ///< Otherwise it is the nearest that was tried.
  std::vector<double> amounts;  ///< For each of the study's changes.
  Study study;
  Comparison comparison;
  std::vector<std::string> side_effects;  ///< Checks of the study's own crew that it makes fail.
};

/// A study's fit trial with its answers: what its results, its report and the window are made from.
struct FitRun {
  Study study;
  CompiledStudy compiled;
  Roster roster;
  FitTrial trial;
  Findings findings;
  PerSex<std::optional<double>> target;
  std::optional<Fix> fix;

  /// Another design, which this one is set against.
  struct Rival {
    std::string title;
    Comparison comparison;
    std::vector<Path> inputs;
  };
  std::optional<Rival> rival;

  Sampling sampling() const { return {roster.people, study.fit.women}; }
  bool has_target() const { return target[Sex::female] || target[Sex::male]; }
  bool has_changed_study() const { return fix && fix->study != study; }
  bool meets_target() const { return meets(findings.passing, target); }
};

/// As the study's `fit` says. With a memo asked for, whatever an `earlier` run found that still holds is not solved
/// again.
Result<FitRun> run_fit(const Study& study, Assets& assets, Progress* progress = nullptr, TrialOptions options = {},
                       const FitRun* earlier = nullptr);

/// With nothing that is only for show, and so cannot alter a trial.
Study without_views(Study study);

/// Whether a study, whose layout this is, differs from the run's only in whom it tries and in where its objects, parts
/// and sites are, and not in how they are turned.
bool is_only_moved(const FitRun& run, const Study& study, const Layout& layout);

/// Tries the same people in the place of the member of the same name.
Status set_against(FitRun& run, const Study& other, Assets& assets, Progress* progress = nullptr);

/// Whether a fix can be searched for: there is a target, and changes that all resolve.
Status can_fix(const Study& study, Assets& assets);

/// Does nothing if the target is met.
Status search_fix(FitRun& run, Assets& assets, Progress* progress = nullptr);

/// The study, and each file that it or the trial read.
std::vector<Path> inputs_of(const FitRun& run);

}  // namespace crewfit
