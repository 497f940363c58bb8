#pragma once

#include "study/fit/fit_run.h"

namespace crewfit {

/// The people whom the search for a fix sees. They are kept apart from those who confirm what it proposes.
struct SearchSample {
  /// An importance sample: unusual people are drawn more often, and weigh less.
  std::vector<Participant> people;
  /// For each person of the trial, whether they were kept from the search. That is all of a synthetic sample, since
  /// others can be drawn, and every second person of a survey in order of stature.
  std::vector<bool> is_held_out;
};

Result<SearchSample> search_sample(const FitRun& run, const Assets& assets);

}  // namespace crewfit
