#pragma once

#include "behaviors/handle/following.h"
#include "behaviors/reason/choosing.h"

namespace crewfit {

/// What is done to an object without letting go of it.
struct Bout {
  std::vector<Interaction> interactions;
  std::vector<Leg> legs;
  std::vector<FigureStep> figure;  ///< What the person does afterwards.
};

/// The task's operations, from the object's state machine or else from the moving part that its site is on. None if the
/// states do not allow the task; an empty list if there is nothing to do.
std::optional<std::vector<Bout>> bouts_for(const Performer& performer, const Task& task);

/// Splits each phase into `count` operations, to regrasp in between: a knob may turn further than a wrist.
std::vector<Bout> in_pieces(const Bout& bout, int count);

/// Tries the limbs, sites and grasps for an operation. `attempt` is told whether to walk with what is moved.
bool choose_hold(Job& job, const Bout& bout, const std::function<Failure(const Option&, bool)>& attempt);

}  // namespace crewfit
