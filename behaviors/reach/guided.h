#pragma once

#include <functional>

#include "behaviors/plan/path_clearance.h"
#include "behaviors/reach/reach_posture.h"
#include "kinematics/motion/body_path.h"

namespace crewfit {

/// A motion in which the hands or feet have no choice of way: they follow a handle, or move what they hold.
struct Guide {
  std::function<Aims(double)> aims_at;  ///< At each share of the motion.
  std::size_t steps = 1;

  /// What moves meanwhile.
  std::function<std::vector<Obstacles::PlacedTree>(double)> moving_at;
  std::vector<PartId> meets;  ///< What that may cross.
  std::size_t held = 0;       ///< The first so many are in the hand, and are no obstacle to the body.

  std::optional<Posture> end;  ///< Otherwise the body moves only as far as it must.
  BodyPath gait;               ///< What the body does meanwhile, if it walks. Its keys are the steps.
};

/// Enough steps for this much travel and turn.
std::size_t steps_for(double metres, double angle = 0.0);

/// `stance` has the bare body, and `laden` is the same with what it holds. Every step is tested.
Planned<BodyPath> plan_guided(Stance stance, const Body& laden, Room room, const Posture& from, const Guide& guide);

}  // namespace crewfit
