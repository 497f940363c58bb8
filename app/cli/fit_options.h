#pragma once

#include "app/cli/commands.h"
#include "study/fit/fit_run.h"

namespace crewfit {

/// Overrides the study's fit settings with the command line's options. `who` may be empty.
Result<Study> with_fit_options(Study study, const Arguments& arguments, const Reference& who);
Result<Study> read_study_for_fit(const std::string& file, const Arguments& arguments, const Reference& who);

}  // namespace crewfit
