#pragma once

#include "core/base/random.h"
#include "study/fit/fit_run.h"

namespace crewfit {

/// A study given as its keys, without the braces or the version.
Study study_of(std::string_view keys);

/// A real cockpit of tests/field with its 12 reaches and the shared requirements, set to try the first pilot's place.
Study cockpit_trial(std::string_view file);

/// Has it try all of ANSUR II. Needs the shared data.
Study with_ansur(Study study);
Study with_sample(Study study, std::size_t count);

/// With one of the first member's controls moved by up to `most` along each axis but away from them: its parts, or else
/// its point. Pedals and handles are chosen only if `may_be_held`.
Study with_a_control_moved(Study study, Random& random, double most, bool may_be_held = true);

FitRun fit_of(const Study& study);

/// Whether any position of a 5 mm grid over the seat's travel passes every check.
bool grid_can_fit(const FitRun& run, std::size_t person);

}  // namespace crewfit
