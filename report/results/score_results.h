#pragma once

#include "core/io/json.h"
#include "study/run/run_study.h"

namespace crewfit {

/// Adds a member's worst score by each method, their lifts and their use of time to their entry in the results.
void add_scores(Json& out, const StudyRun& run, std::size_t member);

void add_time_use(Json& out, const TimeUse& use);
/// CSV with a row for each member at each instant at which they were scored.
std::string format_score_table(const StudyRun& run);

Json lift_json(const World& world, const Lift& lift);

/// The joint angles that the scores use, in degrees, with a row for each member and instant.
std::string format_angle_table(const StudyRun& run);

}  // namespace crewfit
