#pragma once

#include "app/render/draw_list.h"
#include "study/run/run_study.h"

namespace crewfit {

/// The paths during a member's tasks: of the hand or foot in a reach, and of the pelvis in the others that move it.
DrawList::Lines traces_of(const StudyRun& run, std::size_t member);

}  // namespace crewfit
