#pragma once

#include "kinematics/skeleton/joint_values.h"

namespace crewfit {

/// An additive keyframe on generated motion. It holds joint angle offsets at a phase of its task, so it suits any body.
struct TouchUp {
  double phase = 0.5;  ///< From 0 at the task's start to 1 at its end.
  JointValues changes{};

  bool operator==(const TouchUp&) const = default;
};

/// A touch-up placed on the timeline. It fades in and out over `span`.
struct TimedTouchUp {
  double time = 0.0;
  Range span;
  JointValues changes{};
  double latest = std::numeric_limits<double>::infinity();  ///< It must fade out by this time.
};

/// Sets the fades of one person's touch-ups, sorted by time. Each lasts half a second, or until its neighbour.
void set_spans(std::span<TimedTouchUp> touch_ups);

Posture touched_up(const Posture& posture, const JointRanges& ranges, std::span<const TimedTouchUp> touch_ups,
                   double time);

}  // namespace crewfit
