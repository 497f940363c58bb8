#pragma once

#include "app/render/draw_list.h"
#include "study/run/run_study.h"

namespace crewfit {

/// The way that a member's pelvis goes over the ground, and that each hand or foot goes while it reaches.
DrawList::Lines traces_of(const StudyRun& run, std::size_t member);

}  // namespace crewfit
