#pragma once

#include "study/fit/fit_run.h"

namespace crewfit {

struct Checksum {
  std::string file;  ///< Without its folder.
  std::string sha256;
};

/// `subject`, `sex`, `pass`, then each check's margin. Rows that could not be tried come last, and are empty.
std::string format_people(const FitRun& run);

/// For each who was tried: their seat position, their worst check, what changed for them, and some dimensions.
std::string format_details(const FitRun& run);

std::string format_fit_results(const FitRun& run, std::span<const Checksum> inputs);

}  // namespace crewfit
