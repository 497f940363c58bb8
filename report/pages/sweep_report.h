#pragma once

#include "report/results/sweep_results.h"

namespace crewfit {

/// Which designs let the most people pass, as a sentence.
std::string sweep_verdict_text(const Sweep& sweep, const SweepResults& results);

/// One HTML page: the share who pass against one value, or as a map over two, and a table of the designs.
std::string format_sweep_report(const Sweep& sweep, const SweepResults& results);

}  // namespace crewfit
