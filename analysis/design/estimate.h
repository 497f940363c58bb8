#pragma once

#include "analysis/design/remedy.h"

namespace crewfit {

/// The moves that make one layout of another with the same parts and sites. Each has its whole shift for a direction.
std::vector<Remedy> moves_between(const FitTrial& trial, const Layout& moved);

/// A share of people, and how far it may be out.
struct EstimatedShare {
  double share = 0.0;
  Range interval;
};

/// Who will pass once things have moved: at first a forecast from how each margin of an earlier trial changes, and then
/// more and more the verdicts of a new trial of the same people.
///
/// Those not yet tried are corrected by how the forecast erred for those who were, which is the difference estimator of
/// survey sampling. Until then it knows nothing of what a moved part may newly block.
class Estimate {
 public:
  Estimate(const FitTrial& before, std::span<const Remedy> moves);

  void settle(std::size_t person, Verdict verdict) { people_[person].exact = verdict; }

  /// Of one sex, or of all. It is empty if there is nobody.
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
