#pragma once

#include "app/render/draw_list.h"
#include "study/fit/fit_run.h"

namespace crewfit {

/// What a design of the run's fix moves, drawn where it would be, with a line from where it is. More travel is drawn as
/// the seat at the new end of that travel.
DrawList ghosts_of(const FitRun& run, const Design& design, Units units);

}  // namespace crewfit
