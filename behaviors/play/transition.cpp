#include "behaviors/play/transition.h"

#include "kinematics/capture/depenetration.h"
#include "kinematics/motion/footstep.h"
#include "kinematics/motion/timing.h"

namespace crewfit {
namespace {

double transition_seconds(const Body& body, const Posture& posture) {
  Posture upright = standing_posture(body);
  upright.world_from_root.rotation = heading_of(posture);
  return whole_frames(std::min(0.8 + 0.35 * largest_turn(upright, posture), 1.6));
}

TakeEnd take_end(const Body& body, const Take& take, std::size_t outer, std::size_t inner) {
  TakeEnd end{take.postures[outer]};
  const double seconds = std::abs(static_cast<double>(inner) - static_cast<double>(outer)) * take.frame_seconds;
  if (seconds > 0)
    end.velocity =
        (take.postures[inner].world_from_root.translation - end.posture.world_from_root.translation) / seconds;
  end.velocity.z() = 0;
  end.spot = {mix(foot_in(body, Side::left, end.posture).translation,
                  foot_in(body, Side::right, end.posture).translation, 0.5) -
                  end.velocity * (0.3 * transition_seconds(body, end.posture)),
              yaw_of(heading_of(end.posture))};
  std::optional<double> ground;
  for (const std::vector<Footprint>& prints : take.footprints)
    for (const Footprint& print : prints)
      if (print.first <= outer && outer <= print.last)
        ground = std::min(ground.value_or(any_depth), print.flat.translation.z() - body.build.ankle_height);
  end.spot.position.z() = ground.value_or(0.0);
  return end;
}

std::size_t velocity_window(const Take& take) {
  return std::min(static_cast<std::size_t>(std::ceil(take.frames_in(0.05))), take.postures.size() - 1);
}

Clip transition_at_zero(const Body& body, const TakeEnd& end) {
  const std::array ends{standing_posture(body, end.spot.position, end.spot.heading), end.posture};
  const double seconds = transition_seconds(body, end.posture);
  const auto steps = static_cast<std::size_t>(std::lround(2 * frame_rate * seconds));
  // The foot that will bear the weight goes first.
  const auto height = [&](Side side) { return foot_in(body, side, end.posture).translation.z(); };
  const Side first = height(Side::left) < height(Side::right) ? Side::left : Side::right;
  PerSide<Footstep> footsteps;
  for (const Side side : both_sides)
    footsteps[side] =
        step_between(body, side, ends[0], ends[1], side == first ? Range{0.05, 0.52} : Range{0.52, 1.0}, 0.04);

  Take take{.frame_seconds = seconds / static_cast<double>(steps)};
  FootGoals goals;
  for (std::size_t i = 0; i <= steps; ++i) {
    const double time = static_cast<double>(i) / static_cast<double>(steps);
    take.postures.push_back(constrained(blend(ends[0], ends[1], smooth_step(0, 1, time)), body.skeleton.ranges));
    take.postures.back().world_from_root.translation += end.velocity * (seconds * time * time * (time - 1));
    for (const Side side : both_sides) goals[side].push_back(foot_at(body, footsteps[side], time));
  }
  const std::vector<Posture> plain = take.postures;
  lock_feet(body, goals, take);
  depenetrate_legs(body, take, &goals);
  depenetrate_arms(body, take);

  Clip clip{.seconds = seconds};
  for (std::size_t i = 0; i <= steps; ++i) {
    const double time = static_cast<double>(i) / static_cast<double>(steps);
    Posture posture = constrained(blend(plain[i], take.postures[i], smooth_step(0, 0.12, std::min(time, 1 - time))),
                                  body.skeleton.ranges);
    for (const Side side : both_sides)
      if (i > 0 && i < steps) place_foot(body, side, goals[side][i], posture);
    clip.path.push_back({time, posture});
  }
  return clip;
}

}  // namespace

TakeEnd start_of(const Body& body, const Take& take) { return take_end(body, take, 0, velocity_window(take)); }

TakeEnd end_of(const Body& body, const Take& take) {
  return take_end(body, take, take.postures.size() - 1, take.postures.size() - 1 - velocity_window(take));
}

Clip transition_to(const Body& body, const TakeEnd& end) {
  // A take's floor is at zero.
  const double ground = end.spot.position.z();
  TakeEnd lowered = end;
  lowered.spot.position.z() = 0;
  lowered.posture.world_from_root.translation.z() -= ground;
  Clip clip = transition_at_zero(body, lowered);
  for (PathKey& key : clip.path) key.posture.world_from_root.translation.z() += ground;
  return clip;
}

}  // namespace crewfit
