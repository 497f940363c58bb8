#pragma once

#include "behaviors/handle/following.h"
#include "behaviors/reason/option_search.h"

namespace crewfit {

/// What is done to an object without letting go of it.
struct ObjectOperation {
  std::vector<Interaction> interactions;
  std::vector<OperationPhase> phases;
  std::vector<FigureStep> figure;  ///< What the person does afterwards.
};

/// The task's operations, from the object's state machine or else from the moving part that its site is on. None if the
/// states do not allow the task; an empty list if there is nothing to do.
std::optional<std::vector<ObjectOperation>> operations_for(const MotionSequencer& sequencer, const Task& task);

/// Splits each phase into `count` operations, to regrasp in between: a knob may turn further than a wrist.
std::vector<ObjectOperation> in_pieces(const ObjectOperation& operation, int count);

/// Tries the limbs, sites and grasps for an operation. `attempt` is told whether to walk with what is moved.
bool choose_hold(ReasoningJob& job, const ObjectOperation& operation,
                 const std::function<Failure(const GraspOption&, bool)>& attempt);

}  // namespace crewfit
