#pragma once

#include "study/run/run_study.h"

// Text for the ergonomic assessment methods, shared by the report, the GUI and the command line.
namespace crewfit {

/// The work parameters that the methods use, with the defaults marked.
std::string work_text(const Work& work);

/// Why a member has no score by this method.
std::string why_unscored(const Appraisal& appraisal, ScoreMethod method);

/// A member's worst score by each method, on one line.
std::string scores_line(const Appraisal& appraisal);

/// Whether the study asks about this member's scores, by a check or by describing their work.
bool is_scored_on_request(const StudyRun& run, std::size_t member);

/// Green, yellow, orange and red; grey below zero.
Colour severity_colour(double severity);

}  // namespace crewfit
