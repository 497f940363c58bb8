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

/// Stills the upper body near this place, and after that shortens the steps. Returns false if no more can be done.
bool restrain_near(const Route& route, const Vec2& place, std::vector<Restraint>& restraints) {
  constexpr double least = 0.3;
  std::vector<Restraint*> near;
  for (std::size_t i = 0; i < route.size(); ++i)
    if ((route[i].place - place).norm() <= 0.45) near.push_back(&restraints[i]);
  const bool was_tight = std::ranges::all_of(near, &Restraint::is_tight);
  bool has_changed = !was_tight;
  for (Restraint* const one : near) {
    one->is_tight = true;
    if (!was_tight || one->stride_scale <= least) continue;
    one->stride_scale = std::max(least, one->stride_scale - 0.35);
    has_changed = true;
  }
  return has_changed;
}

/// Whether the body goes sideways somewhere, other than in the last steps at either end.
bool sidles(const Route& route) {
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Vec2 way = Eigen::Rotation2Dd(-route[i].heading) * (route[i].place - route[i - 1].place);
    const auto distance = [&](const Pose2d& end) { return (route[i].place - end.place).norm(); };
    if (std::abs(way.y()) > 0.8 * way.x() + 1e-6 && std::min(distance(route.front()), distance(route.back())) > 1.0)
      return true;
  }
  return false;
}

class WalkPlanner {
 public:
  WalkPlanner(const Body& body, const PlanningScene& environment, const Spot& from, Vec2 to,
              std::optional<double> heading, const Box& bounds, const CarryPosture& carry_posture,
              const Terrain* terrain)
      : body_(body),
        walkable_(body, environment, from.position, carry_posture, terrain),
        from_{from.position.head<2>(), from.heading},
        to_(std::move(to)),
        heading_(heading),
        bounds_(bounds),
        carry_posture_(carry_posture),
        terrain_(terrain) {}

  PlanResult<Walk> plan() {
    Inflation inflation{0.08};
    std::optional<PlanFailure> no_route;
    // Other routes seldom give better footholds, and a terrain is slow to search.
    const int attempts = terrain_ != nullptr ? 3 : 10;
    for (int attempt = 0; attempt < attempts && !quickest_; ++attempt) {
      const PlanResult<Route> route = route_with(inflation);
      if (route) {
        walk_along(*route);
        if (!quickest_) inflation.collision_points.push_back(*cramped_);
        continue;
      }
      if (inflation.offset > 0.6) break;
      if (inflation.margin < 0.02) {
        no_route = no_route.value_or(route.error());
        inflation.offset += 1.0 / 3;
      }
      inflation.margin = 0.015;
    }
    if (!quickest_) return why_.value_or(no_route.value_or(PlanFailure{FailureCause::no_path}));
    if ((cramped_ || sidles_) && terrain_ == nullptr) try_other_routes();
    return std::move(*quickest_);
  }

 private:
  PlanResult<Route> route_with(const Inflation& inflation) const {
    return find_route(walkable_, from_, to_, heading_, inflation, bounds_);
  }

  /// Restrains the gait wherever the body collides, and keeps the walk if it is the quickest so far.
  void walk_along(const Route& route) {
    std::vector<Restraint> restraints(route.size());
    Vec2 place;
    do {
      Clip clip = generate_gait(body_, route, walkable_.ground(), restraints, terrain_);
      if (quickest_ && clip.seconds >= quickest_->clip.seconds) return;
      for (PathKey& key : clip.path) key.posture = carry_posture_.on(key.posture);
      why_ = first_collision(walkable_, clip.path, place);
      if (!why_) {
        const double ground = terrain_ != nullptr ? terrain_->height_at(to_) : walkable_.ground();
        quickest_ = {std::move(clip), {{to_.x(), to_.y(), ground}, route.back().heading}};
        sidles_ = sidles(route);
        return;
      }
      cramped_ = place;
    } while (restrain_near(route, place, restraints));
  }

  /// Short and sideways steps are slow, so a route that passes the tight place nearer or further off may be quicker.
  void try_other_routes() {
    Inflation inflation{0.015};
    for (int attempt = 0; attempt < 5 && inflation.offset < 0.9; ++attempt) {
      if (cramped_) inflation.collision_points.push_back(*cramped_);
      cramped_.reset();
      if (const PlanResult<Route> route = route_with(inflation)) {
        walk_along(*route);
        if (!cramped_) return;
      } else {
        inflation.offset += 1.0 / 3;
      }
    }
  }

  const Body& body_;
  WalkableSpace walkable_;
  Pose2d from_;
  Vec2 to_;
  std::optional<double> heading_;
  const Box& bounds_;
  const CarryPosture& carry_posture_;
  const Terrain* terrain_;
  std::optional<Walk> quickest_;
  std::optional<Vec2> cramped_;  ///< Where the body last collided.
  std::optional<PlanFailure> why_;
  bool sidles_ = false;
};

}  // namespace

PlanResult<Walk> plan_walk(const Body& body, const PlanningScene& environment, const Spot& from, const Vec2& to,
                           std::optional<double> heading, const Box& bounds, const CarryPosture& carry_posture,
                           const Terrain* terrain) {
  return WalkPlanner(body, environment, from, to, heading, bounds, carry_posture, terrain).plan();
}

}  // namespace crewfit
