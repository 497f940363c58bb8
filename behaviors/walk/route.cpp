#include "behaviors/walk/route.h"

#include <queue>
#include <unordered_map>
#include <utility>

namespace crewfit {
namespace {

constexpr double grid_cell = 0.1;
constexpr double eighth = pi / 4;
constexpr double metres_per_radian = 0.3;
/// Costs that differ by less are equal, so that the rounding of a turned scene breaks no tie.
constexpr double rounding = 1e-5;
constexpr double two_steps = 0.9;
constexpr std::size_t most_states = 400'000;
constexpr auto grid_moves =
    std::to_array<std::array<int, 2>>({{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}});

double nearest_turn(double heading, double to_this) { return to_this + std::remainder(heading - to_this, 2 * pi); }

/// Distance, with penalties for turning and for moving sideways or backwards.
double cost_of(const Pose2d& from, const Pose2d& to) {
  const Vec2 way = to.place - from.place;
  const double heading = (from.heading + to.heading) / 2;
  const double ahead = way.x() * std::cos(heading) + way.y() * std::sin(heading);
  const double aside = std::sqrt(std::max(0.0, way.squaredNorm() - ahead * ahead));
  return std::hypot(ahead * (ahead > 0 ? 1.0 : 2.5), 2.3 * aside) +
         metres_per_radian * std::abs(to.heading - from.heading);
}

double cost_of(std::span<const Pose2d> ground_poses) {
  double cost = 0.0;
  for (std::size_t i = 1; i < ground_poses.size(); ++i) cost += cost_of(ground_poses[i - 1], ground_poses[i]);
  return cost;
}

int pieces_of(const Pose2d& from, const Pose2d& to) {
  return 1 + static_cast<int>(
                 std::max((to.place - from.place).norm() / 0.05, std::abs(to.heading - from.heading) / 0.2) + rounding);
}

/// Turn, walk straight, turn.
Route straight(const Pose2d& from, const Vec2& to, std::optional<double> heading) {
  const Vec2 way = to - from.place;
  const double facing = way.norm() > 1e-6 ? nearest_turn(std::atan2(way.y(), way.x()), from.heading) : from.heading;
  return {from, {from.place, facing}, {to, facing}, {to, nearest_turn(heading.value_or(facing), facing)}};
}

/// Within two steps people turn as they go. These ways of doing so step back more and more, to clear what is ahead.
std::vector<Route> stepping_turns(const Pose2d& from, const Pose2d& to) {
  const auto behind = [](Pose2d ground_pose, double metres) {
    ground_pose.place -= Eigen::Rotation2Dd(ground_pose.heading) * Vec2(metres, 0);
    return ground_pose;
  };
  std::vector<Route> turns{{from, to}};
  for (const double back : {0.1, 0.2, 0.35}) {
    turns.push_back({from, behind(between(from, to, 0.5), back), to});
    turns.push_back({from, behind(from, back), to});
  }
  return turns;
}

class RouteSearch {
 public:
  RouteSearch(const WalkableSpace& walkable, Pose2d from, Vec2 to, std::optional<double> heading,
              const Inflation& inflation, const Box& bounds)
      : walkable_(walkable),
        from_(std::move(from)),
        to_(std::move(to)),
        heading_(heading),
        inflation_(inflation),
        bounds_(bounds),
        grid_(heading.value_or(from_.heading)) {}

  PlanResult<Route> find() {
    Route direct = straight(from_, to_, heading_);
    const Route shuffle{from_, {to_, nearest_turn(heading_.value_or(from_.heading), from_.heading)}};
    if (heading_ && (to_ - from_.place).norm() < two_steps) {
      // Each collision of an earlier attempt rules out one more of these.
      const std::vector<Route> turns = stepping_turns(shuffle[0], shuffle[1]);
      for (std::size_t i = inflation_.collision_points.size(); i < turns.size(); ++i)
        if (is_passable(turns[i])) return smoothed(turns[i], 0);
    }
    if (cost_of(shuffle) < cost_of(direct) && is_passable(shuffle)) return smoothed(shuffle);
    if (is_passable(direct)) return smoothed(direct);
    return search();
  }

 private:
  PlanResult<Route> search() {
    const PlanFailure in_the_way = last_met_;
    for (int h = 0; h < (heading_ ? 1 : 8); ++h)
      for (int corner = 0; corner < (inflation_.offset > 0 ? 4 : 1); ++corner) {
        const Key key{-(corner % 2), -(corner / 2), h};
        if (const Pose2d here = ground_pose_of(key);
            fits(here) && is_passable(std::array{here, Pose2d{to_, here.heading}}))
          open(key, 0.0, no_state);
      }
    if (open_list_.empty()) return last_met_;
    while (!open_list_.empty()) {
      if (states_.size() > most_states) return PlanFailure{FailureCause::gave_up};
      const std::size_t index = open_list_.top().second;
      open_list_.pop();
      if (std::exchange(states_[index].is_closed, true)) continue;
      if (Route route = from_the_start(index); !route.empty()) return smoothed(shortened(route));
      expand(index);
    }
    return PlanFailure{FailureCause::no_path, in_the_way.part};
  }

  /// A lattice state. The grid is aligned with the goal's heading, so that a side-step into a seat runs along it.
  struct Key {
    int x;
    int y;
    int heading;
    std::int64_t number() const { return (std::int64_t{x} * (1 << 22) + y) * 16 + heading; }
  };
  struct State {
    Key key;
    double cost;
    std::size_t next;  ///< The parent, which is nearer the goal: the search runs backwards.
    bool is_closed = false;
  };
  static constexpr std::size_t no_state = std::numeric_limits<std::size_t>::max();

  Pose2d ground_pose_of(const Key& key) const {
    return {to_ + grid_ * Vec2((key.x + inflation_.offset) * grid_cell, (key.y + inflation_.offset) * grid_cell),
            grid_.angle() + key.heading * eighth};
  }

  double extra_inflation(const Vec2& place) const {
    return 0.03 * static_cast<double>(std::ranges::count_if(
                      inflation_.collision_points, [&](const Vec2& met) { return (met - place).norm() < 0.3; }));
  }

  /// The inflation radius here. It tapers off near the ends, and is least at an end's own heading, for side-steps.
  double margin_at(const Pose2d& ground_pose) const {
    const auto needed = [&](const Vec2& end, std::optional<double> heading) {
      const double distance = (ground_pose.place - end).norm();
      const bool is_in_line = heading && std::abs(std::remainder(ground_pose.heading - *heading, 2 * pi)) < 0.01;
      return is_in_line ? 0.02 * distance - 0.008 : 0.1 * distance;
    };
    const auto gone = [&](const Vec2& end, std::optional<double> heading) {
      return (ground_pose.place - end).norm() / 2 +
             0.5 * std::abs(std::remainder(ground_pose.heading - heading.value_or(ground_pose.heading), 2 * pi));
    };
    const double from_ends = std::min(gone(from_.place, from_.heading), gone(to_, heading_));
    return std::min({inflation_.margin, needed(from_.place, from_.heading), needed(to_, heading_)}) +
           std::min(extra_inflation(ground_pose.place), 0.15 * from_ends);
  }

  bool fits(const Pose2d& ground_pose) {
    const std::optional<PlanFailure> met = walkable_.standing_collision(ground_pose, margin_at(ground_pose));
    if (met) last_met_ = *met;
    return !met;
  }

  bool is_passable(std::span<const Pose2d> ground_poses) {
    for (std::size_t i = 1; i < ground_poses.size(); ++i)
      for (int piece = 1, pieces = pieces_of(ground_poses[i - 1], ground_poses[i]); piece <= pieces; ++piece)
        if (!fits(between(ground_poses[i - 1], ground_poses[i], piece / static_cast<double>(pieces)))) return false;
    return true;
  }

  bool is_open(const Key& key) {
    const auto [known, is_new] = known_.try_emplace(Key{key.x, key.y, 8}.number());
    const Vec2 place = ground_pose_of(key).place;
    if (is_new)
      known->second = walkable_.is_open(place, inflation_.margin + extra_inflation(place)) &&
                      walkable_.has_ground(place, grid_.angle());
    return known->second;
  }

  bool fits(const Key& key) {
    const Pose2d ground_pose = ground_pose_of(key);
    if (bounds_.exteriorDistance(Vec3(ground_pose.place.x(), ground_pose.place.y(), bounds_.center().z())) > 0)
      return false;
    if (is_open(key)) return true;
    const auto [known, is_new] = known_.try_emplace(key.number());
    if (is_new) known->second = fits(ground_pose);
    return known->second;
  }

  void open(const Key& key, double cost, std::size_t next) {
    constexpr double heuristic_weight = 1.4;
    const auto [found, is_new] = index_of_.try_emplace(key.number(), states_.size());
    if (is_new) states_.push_back({key, any_depth, next});
    State& state = states_[found->second];
    if (state.is_closed || cost > state.cost - rounding) return;
    state = {key, cost, next};
    const double total = cost + heuristic_weight * (ground_pose_of(key).place - from_.place).norm();
    open_list_.emplace(std::round(total / rounding + 0.25), found->second);
  }

  void expand(std::size_t index) {
    const State state = states_[index];
    const Key& key = state.key;
    const Pose2d here = ground_pose_of(key);
    const auto come_from = [&](const Key& before) {
      if (!fits(before)) return;
      Pose2d there = ground_pose_of(before);
      there.heading = nearest_turn(there.heading, here.heading);
      if (!is_open(key) && !fits(between(there, here, 0.5))) return;
      open(before, state.cost + cost_of(there, here), index);
    };
    for (const int turn : {1, 7}) come_from({key.x, key.y, (key.heading + turn) % 8});
    for (int direction = 0; direction < 8; ++direction) {
      const auto [dx, dy] = grid_moves[static_cast<std::size_t>(direction)];
      if (direction == key.heading || !is_open(key)) come_from({key.x - dx, key.y - dy, key.heading});
    }
  }

  Route from_the_start(std::size_t index) {
    constexpr double longest_shuffle = 1.0;
    const Key& key = states_[index].key;
    const Pose2d here = ground_pose_of(key);
    const Vec2 way = here.place - from_.place;
    // Out of a tight place, the first steps follow the start's own axes, which need not be the grid's.
    const Vec2 square = Eigen::Rotation2Dd(-from_.heading) * way;
    const bool is_beside = square.cwiseAbs().minCoeff() < grid_cell && way.norm() < longest_shuffle &&
                           !walkable_.is_open(from_.place, 0.1);
    if (way.norm() > 1.5 * grid_cell && !is_beside) return {};
    Route route{from_};
    if (is_beside)
      route.push_back(
          {from_.place + Eigen::Rotation2Dd(from_.heading) *
                             (std::abs(square.x()) < std::abs(square.y()) ? Vec2(0, square.y()) : Vec2(square.x(), 0)),
           from_.heading});
    route.push_back({here.place, nearest_turn(here.heading, from_.heading)});
    if (!is_passable(route)) return {};
    for (std::size_t i = states_[index].next; i != no_state; i = states_[i].next) {
      const Pose2d next = ground_pose_of(states_[i].key);
      route.push_back({next.place, nearest_turn(next.heading, route.back().heading)});
    }
    if (inflation_.offset > 0) route.push_back({to_, route.back().heading});
    return route;
  }

  /// Shortcuts the grid path with straight lines, wherever one is free and costs little or no more.
  Route shortened(const Route& route) {
    Route result{route.front()};
    for (std::size_t i = 0; i + 1 < route.size();) {
      std::size_t reached = i + 1;
      Route way{result.back(), {route[reached].place, nearest_turn(route[reached].heading, result.back().heading)}};
      for (std::size_t j = route.size() - 1; j > i + 1; j -= 1 + (j - i) / 8) {
        const bool ends_freely = j + 1 == route.size() && !heading_;
        Route line =
            straight(result.back(), route[j].place, ends_freely ? std::nullopt : std::optional(route[j].heading));
        if (cost_of(line) > cost_of(std::span(route).subspan(i, j - i + 1)) + 0.25 || !is_passable(line)) continue;
        reached = j;
        way = std::move(line);
        break;
      }
      result.insert(result.end(), way.begin() + 1, way.end());
      i = reached;
    }
    return result;
  }

  /// Resamples the route and rounds its corners where there is room, so that turning is spread over the walking.
  Route smoothed(const Route& corners, int passes = 14) {
    Route route{corners.front()};
    for (std::size_t i = 1; i < corners.size(); ++i) {
      // Merge consecutive turns on one spot.
      const bool turns_again = i + 1 < corners.size() && corners[i].place == corners[i - 1].place &&
                               corners[i + 1].place == corners[i].place;
      const Pose2d from = route.back();
      if (turns_again || cost_of(from, corners[i]) < 1e-9) continue;
      for (int piece = 1, pieces = pieces_of(from, corners[i]); piece <= pieces; ++piece)
        route.push_back(between(from, corners[i], piece / static_cast<double>(pieces)));
    }
    for (int pass = 0; pass < passes; ++pass)
      for (std::size_t i = 1; i + 1 < route.size(); ++i) {
        const Pose2d middle = between(route[i - 1], route[i + 1], 0.5);
        if (cost_of(route[i], middle) > 0.002 && fits(middle)) route[i] = middle;
      }
    return route;
  }

  const WalkableSpace& walkable_;
  Pose2d from_;
  Vec2 to_;
  std::optional<double> heading_;
  const Inflation& inflation_;
  Box bounds_;
  Eigen::Rotation2Dd grid_;
  PlanFailure last_met_{FailureCause::no_path};
  std::vector<State> states_;
  std::unordered_map<std::int64_t, std::size_t> index_of_;
  std::unordered_map<std::int64_t, bool> known_;
  std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>, std::greater<>>
      open_list_;
};

}  // namespace

PlanResult<Route> find_route(const WalkableSpace& walkable, const Pose2d& from, const Vec2& to,
                             std::optional<double> heading, const Inflation& inflation, const Box& bounds) {
  return RouteSearch(walkable, from, to, heading, inflation, bounds).find();
}

}  // namespace crewfit
