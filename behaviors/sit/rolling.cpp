#include "behaviors/sit/rolling.h"

#include "behaviors/sit/footwork.h"

namespace crewfit {
namespace {

constexpr std::size_t rolling_steps = 44;
/// An estimate.
constexpr double rolling_seconds = 1.2;

BodyPath seen_from_seat(BodyPath path) {
  const Vec3 home = path.back().posture.world_from_root.translation;
  for (PathKey& key : path) key.posture.world_from_root.translation = home;
  return path;
}

PlanResult<BodyPath> rolled(const Body& body, const PlanningScene& environment, const PlanningScene& seat,
                            const Posture& from, const Figure& to) {
  BodyPath path;
  for (std::size_t i = 0; i <= rolling_steps; ++i) {
    const double share = smooth_step(0.0, 1.0, static_cast<double>(i) / rolling_steps);
    path.push_back({share, blend(from, to.posture, share)});
  }
  // Each foot goes ahead of the body, so that the knee need not rise and the calf stays clear of the pan.
  const Vec3 lead = 0.04 * (to.posture.world_from_root.translation - from.world_from_root.translation).normalized();
  for (const Side side : both_sides)
    if (!skim_foot(body, side, {0.0, 0.02}, path, lead)) return PlanFailure{FailureCause::joint_limit};
  PathCollisionChecker checker(body, environment, from, to.posture);
  if (const auto met = test_path(checker, path, both_legs | only(Channel::trunk), both_legs)) return *met;
  PlanResult<BodyPath> planned = plan_timed_limbs(checker, std::move(path), both_arms, both_legs);
  if (!planned) return planned;
  const BodyPath riding = seen_from_seat(*planned);
  PathCollisionChecker on_seat(body, seat, riding.front().posture, riding.back().posture);
  if (const auto met = test_path(on_seat, riding, whole_body, 0)) return *met;
  return planned;
}

}  // namespace

PlanResult<std::vector<Clip>> plan_rolling(const Body& body, const PlanningScene& environment,
                                           const PlanningScene& seat, const Figure& back, const Figure& in) {
  const SeatRoll roll{.way = in.seat->corner - back.seat->corner};
  const auto rolling = [&](BodyPath path) {
    Clip clip = eased_clip(std::move(path), rolling_seconds, in.seat);
    clip.roll = roll;
    return clip;
  };
  if (PlanResult<BodyPath> at_once = rolled(body, environment, seat, back.posture, in))
    return std::vector{rolling(std::move(*at_once))};

  Figure carried = in;
  copy_channels(back.posture, both_arms, carried.posture);
  PlanResult<BodyPath> first = rolled(body, environment, seat, back.posture, carried);
  if (!first) return first.error();
  PlanningScene whole = environment;
  whole.scene.trees.insert(whole.scene.trees.end(), seat.scene.trees.begin(), seat.scene.trees.end());
  PathCollisionChecker checker(body, whole, carried.posture, in.posture);
  PlanResult<BodyPath> second = plan_move(checker, carried.posture, in.posture);
  if (!second) return second.error();
  return std::vector{rolling(std::move(*first)), eased_clip(std::move(*second), rolling_seconds, in.seat)};
}

}  // namespace crewfit
