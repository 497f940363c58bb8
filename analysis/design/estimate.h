#pragma once

#include "analysis/design/remedy.h"

namespace crewfit {

/// The translations from the trial's layout to `moved`, which has the same parts. Each has its shift as its one value.
std::vector<Remedy> moves_between(const FitTrial& trial, const Layout& moved);

/// An estimated proportion of people, with its uncertainty.
struct EstimatedShare {
  double share = 0.0;
  Range interval;
};

/// Estimates who will pass after things have moved. It starts as a linear prediction from an earlier trial's gradients,
/// and converges on the verdicts of a new trial of the same people as they arrive.
///
/// The prediction for those not yet tried is corrected by its error on those who were: the difference estimator of
/// survey sampling. Until some are tried, it cannot know what a moved part newly blocks.
class AccommodationEstimate {
 public:
  AccommodationEstimate(const FitTrial& before, std::span<const Remedy> moves);

  void settle(std::size_t person, Verdict verdict) { people_[person].exact = verdict; }

  /// The proportion who pass, of one sex or of all. Empty if that group has nobody.
  std::optional<EstimatedShare> passing(const Sampling& sampling, std::optional<Sex> sex = {}) const;
  Verdict verdict_of(std::size_t person) const;
  std::size_t settled() const;

 private:
  struct Person {
    bool passes = false;
    bool surely_passes = false;
    bool may_pass = false;
    std::optional<Verdict> exact;
  };

  std::vector<Person> people_;
};

}  // namespace crewfit
