#pragma once

#include "behaviors/handle/performer.h"

namespace crewfit {

/// In-hand manipulation: shifts a load into another grasp, with the fingers staying on it.
Failure regrasp(Performer& performer, const Load& load, const Grasp& to);

/// The object's collision trees, at this displacement.
Obstacles surfaces_of(const Layout& layout, std::size_t object, const Transform& place = {});

}  // namespace crewfit
