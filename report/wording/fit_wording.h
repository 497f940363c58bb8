#pragma once

#include "study/fit/fit_run.h"

// Text for a fit trial, shared by the report, the GUI and the command line.
namespace crewfit {

constexpr PerSex<std::string_view> group_words{{"women", "men"}};

/// To a tenth of a per cent, rounded down so that a miss never reads as the target.
double shown_percent(double share);

/// "94.9%". It shows a tiny share as "<0.1%".
std::string percent_text(double share);

/// "71.2% (69.2 to 73.2)", or a dash for nobody.
std::string share_text(const Share& share);

/// "71.2% of women and 98.0% of men".
std::string sexes_text(const Shares& shares);

/// "Misses the target of 95%: 71.2% of women and 98.0% of men pass every check".
std::string fit_verdict_text(const FitRun& run);

/// "too far", "hidden by cabin/Yoke".
std::string trial_cause_text(const FitTrial& trial, std::size_t check, Cause cause, PartId part);

/// "thumb-tip reach under 702 mm: 94% of those who fail, 3% of those who pass".
std::string stump_text(const DecisionStump& stump, Units units);

/// "woman 10027, 1560 mm, 57 kg".
std::string person_text(const Participant& person, Units units);

/// One line for each check that asks for the least opening.
std::vector<std::string> opening_lines(const FitRun& run, Units units);

/// The caveats that a reader must know before trusting the pass rates.
std::vector<std::string> fit_warnings(const FitRun& run);

}  // namespace crewfit
