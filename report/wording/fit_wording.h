#pragma once

#include "study/fit/fit_run.h"

// A trial in words, the same in the report, the window and the terminal.
namespace crewfit {

constexpr PerSex<std::string_view> group_words{{"women", "men"}};

/// "94.9%". It is never rounded up to a target, nor down to nobody.
std::string percent_text(double share);

/// "71.2% (69.2 to 73.2)", or a dash for nobody.
std::string share_text(const Share& share);

/// "71.2% of women and 98.0% of men".
std::string sexes_text(const Shares& shares);

/// "Misses the target of 95%: 71.2% of women and 98.0% of men pass every check".
std::string fit_verdict_text(const FitRun& run);

/// "too far", "hidden by cabin/Yoke".
std::string mark_text(const FitTrial& trial, std::size_t check, Cause cause, PartId part);

/// "thumbtipreach under 702 mm: 94% of those who fail, 3% of those who pass".
std::string divide_text(const Divide& divide, Units units);

/// "woman 10027, 1560 mm, 57 kg".
std::string person_text(const Participant& person, Units units);

/// The changes that a fix makes, a line each.
std::vector<std::string> fix_lines(const FitRun& run, Units units);

/// What came of the search for one.
std::string fix_verdict_text(const FitRun& run);

/// All that a reader must know before trusting the shares.
std::vector<std::string> cautions_of(const FitRun& run);

}  // namespace crewfit
