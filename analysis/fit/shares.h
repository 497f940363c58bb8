#pragma once

#include "analysis/fit/fit_trial.h"

namespace crewfit {

template <typename T>
using PerSex = EnumArray<Sex, T, 2>;

/// The share of a group of whom something is so, by their weights.
struct Share {
  std::size_t people = 0;  ///< For whom it was settled.
  std::size_t count = 0;
  std::size_t unsettled = 0;
  double share = 0.0;
  double at_least = 0.0;  ///< If it is so of none of the unsettled.
  Range interval{0, 1};   ///< Wilson's, at 95%, for the effective size of the sample.
};

struct Shares {
  PerSex<Share> of;
  Share all;
};

/// Who was tried, and how the sexes are mixed in figures for all.
struct Sampling {
  std::span<const Participant> people;
  std::optional<double> women;  ///< Their share; otherwise as they come.
};

/// `verdict_of` takes a person's place in the list.
Shares shares_of(const Sampling& sampling, const std::function<Verdict(std::size_t)>& verdict_of);

/// If every leeway were this much greater, and nobody moved the seat.
Verdict verdict_if_off(const Fitting& fitting, double error);

/// By `at_least`, the unsettled count against it. A sex with a target and nobody tried has missed it.
bool meets(const Shares& shares, const PerSex<std::optional<double>>& target, double Share::* by = &Share::at_least);

}  // namespace crewfit
