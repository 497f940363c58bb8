#include "world/touch_up.h"

#include "kinematics/motion/timing.h"

namespace crewfit {

void set_spans(std::span<TimedTouchUp> touch_ups) {
  constexpr double longest_fade = 0.5;
  constexpr double shortest_fade = 0.15;
  for (std::size_t i = 0; i < touch_ups.size(); ++i) {
    const double time = touch_ups[i].time;
    const auto fade = [&](bool has_neighbour, std::size_t neighbour) {
      return has_neighbour ? std::clamp(std::abs(touch_ups[neighbour].time - time), shortest_fade, longest_fade)
                           : longest_fade;
    };
    touch_ups[i].span = {time - fade(i > 0, i - 1),
                         std::min(touch_ups[i].latest, time + fade(i + 1 < touch_ups.size(), i + 1))};
  }
}

Posture touched_up(const Posture& posture, const JointRanges& ranges, std::span<const TimedTouchUp> touch_ups,
                   double time) {
  std::optional<JointValues> values;
  for (const auto& [at, span, changes, latest] : touch_ups) {
    if (time <= span.low || time >= span.high) continue;
    if (!values) values = joint_values(posture, posture);
    const double weight =
        minimum_jerk(time < at ? (time - span.low) / (at - span.low) : (span.high - time) / (span.high - at));
    for (std::size_t i = 0; i < joint_motion_count; ++i) (*values)[i] += weight * changes[i];
  }
  if (!values) return posture;
  Posture result = posture_from(*values, posture);
  // Joint values omit the eyes' vergence and the shoulder girdle's lag. Restore both, or they would jump.
  const Posture plain = posture_from(joint_values(posture, posture), posture);
  for (const Side side : both_sides) {
    result.gaze[side] = (result.gaze[side] + posture.gaze[side] - plain.gaze[side]).normalized();
    Vec3& following = result.girdles[side].following;
    following = (following + posture.girdles[side].following - plain.girdles[side].following).normalized();
  }
  return constrained(result, ranges);
}

}  // namespace crewfit
