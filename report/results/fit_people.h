#pragma once

#include "core/base/units.h"
#include "study/fit/fit_run.h"
#include "study/run/run_study.h"

// The people of a trial, as the report, the workbook and the window show them.

namespace crewfit {

/// Reruns one check for one person of the trial, at the seat position that the trial found for them.
StudyRun run_of(const FitRun& run, std::size_t person, std::size_t check);

/// The two measured dimensions that best separate those who pass from those who fail.
std::array<std::size_t, 2> discriminating_dimensions(const FitRun& run);

/// Converts a dimension for display, to millimetres or kilograms, or to inches or pounds.
double shown_value(std::size_t dimension, double value, Units units);
std::string axis_title(std::size_t dimension, Units units);

}  // namespace crewfit
