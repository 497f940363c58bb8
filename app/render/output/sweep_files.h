#pragma once

#include "report/pages/sweep_report.h"

namespace crewfit {

/// Runs the sweep, going on from any unfinished one in the folder, and writes sweep.csv, report.html and results.json.
Result<SweepResults> sweep_into(const Path& folder, const Sweep& sweep, Assets& assets, Progress& progress);

}  // namespace crewfit
