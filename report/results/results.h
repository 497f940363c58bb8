#pragma once

#include "study/run/run_study.h"

namespace crewfit {

/// The text of results.json. The same study gives the same bytes.
std::string format_results(const StudyRun& run);
std::string format_results(const StudyRun& run, const Volumes& volumes);

/// As files have it: rounded, in degrees for vision and otherwise in metres.
double stated_margin(CheckKind kind, double margin);

}  // namespace crewfit
