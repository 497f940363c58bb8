#pragma once

#include "behaviors/plan/move.h"
#include "behaviors/timeline/track.h"

namespace crewfit {

/// Where someone stands: the point on the ground between the feet, and their heading.
struct Spot {
  Vec3 position = Vec3::Zero();
  double heading = 0.0;
};

/// The stand-to-sit motion. Played in reverse, it is the sit-to-stand.
struct SitTransition {
  Spot spot;
  std::vector<Clip> down;  ///< One after another.
  std::vector<Clip> up() const;
};

/// Slonneger et al. 2011, section 2.5. First the body is lowered over planted feet, leaning forward to balance, with
/// the hands braced on the seat's arms or on the thighs. Then it comes upright and slides back, and hands and feet go
/// to where `seated` has them. `braces` are the points on the seat's arms.
PlanResult<SitTransition> plan_sitting(const Body& body, const PlanningScene& environment, const Figure& seated,
                                       double ground, const std::optional<PerSide<Vec3>>& braces);

}  // namespace crewfit
