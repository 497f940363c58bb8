#include "behaviors/walk/walk.h"

#include "behaviors/walk/gait.h"

namespace crewfit {
namespace {

/// Sets `place` to where the collision is. A swinging foot moves 10 cm in a frame, so it also tests between frames.
std::optional<Hindrance> first_met(const Footing& footing, const BodyPath& path, Vec2& place) {
  constexpr double stride = 0.035;
  for (std::size_t i = 1; i < path.size(); ++i) {
    place = path[i].posture.world_from_root.translation.head<2>();
    const auto distance = [&](const PathKey& end) {
      return (place - end.posture.world_from_root.translation.head<2>()).norm();
    };
    const double margin =
        std::min(PathClearance::usual_margin, 0.05 * std::min(distance(path.front()), distance(path.back())));
    const int tests = footing.is_open(place, 0.4)
                          ? 1
                          : 1 + static_cast<int>(0.8 * largest_turn(path[i - 1].posture, path[i].posture) / stride);
    for (int test = 1; test <= tests; ++test)
      if (const auto met = footing.body_meets(
              blend(path[i - 1].posture, path[i].posture, test / static_cast<double>(tests)), margin))
        return met;
  }
  return std::nullopt;
}

/// Returns false if the steps near this place are already as short as they can be.
bool tread_carefully(const Route& route, const Vec2& place, std::vector<double>& boldness) {
  constexpr double least = 0.3;
  bool has_changed = false;
  for (std::size_t i = 0; i < route.size(); ++i) {
    if ((route[i].place - place).norm() > 0.45 || boldness[i] <= least) continue;
    boldness[i] = std::max(least, boldness[i] - 0.35);
    has_changed = true;
  }
  return has_changed;
}

}  // namespace

Planned<Walk> plan_walk(const Body& body, const Room& room, const Spot& from, const Vec2& to,
                        std::optional<double> heading, const Box& bounds, const Carriage& carriage) {
  const Footing footing(body, room, from.position, carriage);
  std::optional<Hindrance> why;
  std::optional<Hindrance> no_route;
  Berth berth{0.08};
  for (int attempt = 0; attempt < 10; ++attempt) {
    const Planned<Route> route =
        find_route(footing, {from.position.head<2>(), from.heading}, to, heading, berth, bounds);
    if (!route && berth.offset > 0.6) return why.value_or(no_route.value_or(route.hindrance()));
    if (!route) {
      if (berth.margin < 0.02) {
        no_route = no_route.value_or(route.hindrance());
        berth.offset += 1.0 / 3;
      }
      berth.margin = 0.015;
      continue;
    }
    std::vector<double> boldness(route->size(), 1.0);
    Vec2 place;
    do {
      Clip clip = walk_along(body, *route, footing.ground(), boldness);
      for (PathKey& key : clip.path) key.posture = carriage.on(key.posture);
      why = first_met(footing, clip.path, place);
      if (!why) return Walk{std::move(clip), {{to.x(), to.y(), footing.ground()}, route->back().heading}};
    } while (tread_carefully(*route, place, boldness));
    berth.wary.push_back(place);
  }
  return why.value_or(Hindrance{Trouble::no_path});
}

}  // namespace crewfit
