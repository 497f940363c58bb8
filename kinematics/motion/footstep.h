#pragma once

#include <span>

#include "kinematics/motion/foot_placing.h"

namespace crewfit {

/// One step of one foot. Walking, turning, sitting down, stepping into a capture and live tracking differ only in how
/// they choose these.
struct Footstep {
  Side side = Side::left;
  Transform from;  ///< The ankle's transforms in the world, before any roll of heel-off or heel strike.
  Transform to;
  Range time;              ///< Lift-off and landing.
  double clearance = 0.0;  ///< The sole's height in mid-swing, in metres. A short step stays lower.
  Range toes;              ///< The toes' angles at `from` and at `to`.
  /// The foot's pitch as it lifts off and as it lands. If either is set, `time` must be in seconds.
  double heel_off = 0.0;
  double heel_strike = 0.0;
};

/// The step that takes a foot from its place in one posture to its place in another.
Footstep step_between(const Body& body, Side side, const Posture& from, const Posture& to, Range time,
                      double clearance);

/// The swing trajectory. Before and after it, the foot is planted and only rolls about its toes or its heel.
FootGoal foot_at(const Body& body, const Footstep& step, double time);

/// The same for one foot's steps, in order. There must be at least one.
FootGoal foot_at(const Body& body, std::span<const Footstep> steps, double time);

}  // namespace crewfit
