#pragma once

#include "reach/volume/reach_sampler.h"
#include "study/run/run_study.h"

namespace crewfit {

/// A real cockpit of tests/field with its own pilots.
StudyRun run_cockpit(std::string_view file);

/// Someone standing beside the real Cessna's open cabin, or in the open.
StudyRun run_standing(bool at_the_cessna);

ReachSampler prober_for(const StudyRun& run, std::size_t member, std::string_view strategy,
                        const ReachTerms& terms = {});

}  // namespace crewfit
