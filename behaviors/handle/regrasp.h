#pragma once

#include "behaviors/handle/motion_sequencer.h"

namespace crewfit {

/// In-hand manipulation: shifts a load into another grasp, with the fingers staying on it.
Failure regrasp(MotionSequencer& sequencer, const Load& load, const Grasp& to);

/// The object's collision trees, at this displacement.
Obstacles surfaces_of(const Layout& layout, std::size_t object, const Transform& place = {});

}  // namespace crewfit
