#pragma once

#include "analysis/fit/fit_trial.h"

namespace crewfit {

/// One round each control that the trial's checks name, since those are what a designer moves.
std::vector<Box> control_boxes(const FitTrial& trial);

/// Between two trials with memos, of studies that differ only in where things are. There is none if the change could
/// alter everything: the seat or its travel, a held control, a moving part, or another of the crew.
std::optional<SceneChange> change_between(const FitTrial& earlier, const FitTrial& later);

}  // namespace crewfit
