#pragma once

#include "behaviors/sit/sitting.h"
#include "behaviors/walk/footing.h"

namespace crewfit {

struct Walk {
  Clip clip;
  Spot end;
};

/// Plans a walk between two standing spots on one level: finds a route within `bounds`, generates the gait, and checks
/// the whole body along it. After a collision it shortens the steps there, and then tries another route.
Planned<Walk> plan_walk(const Body& body, const Room& room, const Spot& from, const Vec2& to,
                        std::optional<double> heading, const Box& bounds, const Carriage& carriage = {});

}  // namespace crewfit
