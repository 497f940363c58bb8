#pragma once

#include "study/fit/fit_run.h"

namespace crewfit {

struct Checksum {
  std::string file;  ///< Without its folder.
  std::string sha256;
};

/// A person's margin as it is written to files. Empty where there is none.
std::optional<double> stated_margin(const Check& check, const CheckSummary& summary);

/// CSV of `subject`, `sex`, `pass`, each check's margin and `fits`. Untried rows come last, with no results.
std::string format_people(const FitRun& run);

/// CSV of each person's worst check, gain or loss from a fix or a baseline, seat position and main dimensions.
std::string format_details(const FitRun& run);

std::string format_fit_results(const FitRun& run, std::span<const Checksum> inputs);

}  // namespace crewfit
