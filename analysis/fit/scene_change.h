#pragma once

#include "analysis/fit/fit_trial.h"

namespace crewfit {

/// A box round each control that the trial's checks name, since those are what a designer moves. Each also holds
/// its `earlier` box if that is near, so that a control that goes to and fro does not wear down the cache's gaps.
std::vector<Box> control_boxes(const FitTrial& trial, std::span<const Box> earlier = {});

/// What moved between two trials with memos, whose studies differ only in where things are. Empty if the change could
/// alter every result: the seat or its travel, a held control, a moving part, or another crew member.
std::optional<SceneChange> change_between(const FitTrial& earlier, const FitTrial& later);

}  // namespace crewfit
