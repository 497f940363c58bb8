#pragma once

#include "report/wording/fit_wording.h"

// Text for the search for a fix.
namespace crewfit {

/// The outcome of the search, in one line.
std::string fix_verdict_text(const FitRun& run);

/// A line for each change that a design makes, each boss that it needs and each check of the crew's that it breaks.
std::vector<std::string> design_lines(const FitRun& run, const TriedDesign& tried, Units units);

/// If the best design misses the target, what people still fail and what stops each change.
std::vector<std::string> limit_lines(const FitRun& run, Units units);

/// Both, for the best design.
std::vector<std::string> fix_lines(const FitRun& run, Units units);

/// The share that counts against the target: the lesser of the sexes', among those whom the search did not see.
double confirmed_share(const FitRun& run, const TriedDesign& tried);

/// The cost of each point of that share that a design gains over the best cheaper one. Or "no gain".
std::string cost_per_point_text(const FitRun& run, std::size_t design, Units units);

/// The file that one of the fix's designs is written to. The first, which is the study as it stands, has none.
std::string design_file_name(std::size_t design);

}  // namespace crewfit
