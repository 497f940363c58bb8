#pragma once

#include "analysis/fit/shares.h"

namespace crewfit {

/// A decision stump: the threshold on one body dimension that best separates those who fail from those who pass.
struct DecisionStump {
  std::size_t dimension = 0;
  double cut = 0.0;
  bool small_fail = true;
  double failures_caught = 0.0;  ///< The fraction of failures on the failing side (true positive rate).
  double passes_caught = 0.0;    ///< The fraction of passes on that side (false positive rate).

  double youden_index() const { return failures_caught - passes_caught; }
};

struct CheckFinding {
  std::size_t check = 0;
  Shares passing;
  std::size_t failures = 0;
  std::size_t alone = 0;  ///< People who fail nothing else.
  std::size_t marginal = 0;
  Cause cause = Cause::none;  ///< The commonest cause. The next two give its part and its count.
  PartId part = no_part;
  std::size_t of_that_cause = 0;
  std::optional<std::size_t> worst;   ///< Who has the least margin, preferring those who fail but fit.
  std::vector<DecisionStump> stumps;  ///< The most discriminating first.
};

/// The statistics of a fit trial: accommodation, and the checks and dimensions that limit it.
struct Findings {
  Shares fitting;  ///< Those who can take their starting posture, whatever the checks say.
  Shares passing;
  Shares marginal;  ///< Those who pass, but with at least one marginal check.
  static constexpr std::array<double, 4> errors{-0.025, -0.010, 0.010, 0.025};
  std::array<Shares, errors.size()> with_error;
  std::vector<CheckFinding> checks;  ///< Sorted by how many people each excludes by itself.
  std::vector<DecisionStump> stumps;
  /// Sets of two checks or more that are failed together, and by how many; the commonest first.
  std::vector<std::pair<std::vector<std::size_t>, std::size_t>> combinations;
};

Findings findings_of(const FitTrial& trial, const Sampling& sampling);

/// A paired comparison of two trials of the same people.
struct Comparison {
  struct Row {
    std::string check;  ///< Empty for all checks together.
    std::vector<std::size_t> gained;
    std::vector<std::size_t> lost;
  };

  Shares before;
  Shares after;
  std::vector<Row> rows;               ///< All together, then each check that both have, by name.
  std::vector<std::string> unmatched;  ///< Checks that only one trial has, or that differ between them.
};

Comparison compare(const FitTrial& before, const FitTrial& after, const Sampling& sampling);

}  // namespace crewfit
