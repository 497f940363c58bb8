#pragma once

#include "kinematics/capture/performance.h"

namespace crewfit {

/// What the simulator plays when it is given no file: a walk, a low and a high reach, and a turn.
Performance demonstration();

}  // namespace crewfit
