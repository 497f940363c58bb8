#include "behaviors/walk/walk.h"

#include "behaviors/walk/gait.h"

namespace crewfit {
namespace {

/// Sets `place` to where the collision is. A swinging foot moves 10 cm in a frame, so it also tests between frames.
std::optional<PlanFailure> first_collision(const WalkableSpace& walkable, const BodyPath& path, Vec2& place) {
  constexpr double stride = 0.035;
  for (std::size_t i = 1; i < path.size(); ++i) {
    place = path[i].posture.world_from_root.translation.head<2>();
    const auto distance = [&](const PathKey& end) {
      return (place - end.posture.world_from_root.translation.head<2>()).norm();
    };
    const double margin =
        std::min(PathCollisionChecker::usual_margin, 0.05 * std::min(distance(path.front()), distance(path.back())));
    const int tests = walkable.is_open(place, 0.4)
                          ? 1
                          : 1 + static_cast<int>(0.8 * largest_turn(path[i - 1].posture, path[i].posture) / stride);
    for (int test = 1; test <= tests; ++test)
      if (const auto met = walkable.posture_collision(
              blend(path[i - 1].posture, path[i].posture, test / static_cast<double>(tests)), margin))
        return met;
  }
  return std::nullopt;
}

/// Returns false if the steps near this place are already as short as they can be.
bool shorten_steps_near(const Route& route, const Vec2& place, std::vector<double>& stride_scale) {
  constexpr double least = 0.3;
  bool has_changed = false;
  for (std::size_t i = 0; i < route.size(); ++i) {
    if ((route[i].place - place).norm() > 0.45 || stride_scale[i] <= least) continue;
    stride_scale[i] = std::max(least, stride_scale[i] - 0.35);
    has_changed = true;
  }
  return has_changed;
}

}  // namespace

PlanResult<Walk> plan_walk(const Body& body, const PlanningScene& environment, const Spot& from, const Vec2& to,
                           std::optional<double> heading, const Box& bounds, const CarryPosture& carry_posture) {
  const WalkableSpace walkable(body, environment, from.position, carry_posture);
  std::optional<PlanFailure> why;
  std::optional<PlanFailure> no_route;
  Inflation inflation{0.08};
  for (int attempt = 0; attempt < 10; ++attempt) {
    const PlanResult<Route> route =
        find_route(walkable, {from.position.head<2>(), from.heading}, to, heading, inflation, bounds);
    if (!route && inflation.offset > 0.6) return why.value_or(no_route.value_or(route.error()));
    if (!route) {
      if (inflation.margin < 0.02) {
        no_route = no_route.value_or(route.error());
        inflation.offset += 1.0 / 3;
      }
      inflation.margin = 0.015;
      continue;
    }
    std::vector<double> stride_scale(route->size(), 1.0);
    Vec2 place;
    do {
      Clip clip = generate_gait(body, *route, walkable.ground(), stride_scale);
      for (PathKey& key : clip.path) key.posture = carry_posture.on(key.posture);
      why = first_collision(walkable, clip.path, place);
      if (!why) return Walk{std::move(clip), {{to.x(), to.y(), walkable.ground()}, route->back().heading}};
    } while (shorten_steps_near(*route, place, stride_scale));
    inflation.collision_points.push_back(place);
  }
  return why.value_or(PlanFailure{FailureCause::no_path});
}

}  // namespace crewfit
