#pragma once

#include "behaviors/walk/walkable_space.h"
#include "core/base/progress.h"

namespace crewfit {

/// A path of ground poses, a few centimetres or degrees apart.
using Route = std::vector<Pose2d>;

/// The obstacle inflation for a route search. `margin` is the inflation radius, in metres.
struct Inflation {
  double margin = 0.0;
  std::vector<Vec2> collision_points;  ///< Where earlier attempts collided. The radius grows round each.
  double offset = 0.0;                 ///< Shift of the search grid, in cells. A narrow gap may lie between its lines.
};

/// Finds a route for the upright body by weighted A* over (x, y, heading), with less inflation near the ends. It goes
/// forwards where there is room, and else sideways or backwards. With no `heading`, it ends facing the way it walked.
PlanResult<Route> find_route(const WalkableSpace& walkable, const Pose2d& from, const Vec2& to,
                             std::optional<double> heading, const Inflation& inflation, const Box& bounds);

}  // namespace crewfit
