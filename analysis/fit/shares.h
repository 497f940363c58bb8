#pragma once

#include "analysis/fit/fit_trial.h"

namespace crewfit {

template <typename T>
using PerSex = EnumArray<Sex, T, 2>;

/// A weighted proportion of a group, such as those who pass.
struct Share {
  std::size_t people = 0;  ///< How many have a verdict; the rest are `unsettled`.
  std::size_t count = 0;
  std::size_t unsettled = 0;
  double share = 0.0;
  double at_least = 0.0;  ///< The proportion if all the unsettled fail.
  Range interval{0, 1};   ///< The 95% Wilson score interval, at Kish's effective sample size.
};

struct Shares {
  PerSex<Share> of;
  Share all;
};

/// The people tried, and how the sexes are weighted in the combined figure.
struct Sampling {
  std::span<const Participant> people;
  std::optional<double> women;  ///< The proportion of women; by default, as in the sample.
};

/// The proportion who pass, by sex and combined. `verdict_of` takes an index into `sampling.people`.
Shares shares_of(const Sampling& sampling, const std::function<Verdict(std::size_t)>& verdict_of);

/// Sensitivity analysis: the verdict if every margin were `error` metres greater, at the same seat setting.
Verdict verdict_with_error(const Fitting& fitting, double error);

/// Whether each sex meets its target. By default the unsettled count as failures. A sex with nobody tried misses.
bool meets(const Shares& shares, const PerSex<std::optional<double>>& target, double Share::* by = &Share::at_least);

}  // namespace crewfit
