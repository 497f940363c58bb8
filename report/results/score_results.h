#pragma once

#include "core/io/json.h"
#include "study/run/run_study.h"

namespace crewfit {

/// To a member's entry in the results: their worst by each method, their lifts, and their use of time.
void add_scores(Json& out, const StudyRun& run, std::size_t member);

void add_time_use(Json& out, const TimeUse& use);
void add_reading(Json& out, const Check& check, const CheckResult& result);

/// A row for each member at each instant at which they were scored.
std::string format_score_table(const StudyRun& run);

}  // namespace crewfit
