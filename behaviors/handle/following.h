#pragma once

#include "behaviors/handle/motion_sequencer.h"

namespace crewfit {

/// One phase of operating an object: some of its parts move together, and it may enter a state.
struct OperationPhase {
  std::vector<Drive> drives;
  std::optional<EnterState> enters;
  std::optional<double> seconds;
};

/// A control's displacement from its present place, after all these phases but the last and a share of that one.
Transform control_motion(const MotionSequencer& sequencer, const Control& control,
                         std::span<const OperationPhase> phases, double share);

/// Moves the hands or feet with their controls through all the phases, and updates the touches to where they end. With
/// `steps`, someone standing walks along with what they move.
Failure follow(MotionSequencer& sequencer, const Touches& touches, std::span<const OperationPhase> phases,
               const std::vector<PartId>& allowed_parts, bool steps);

/// The hand's motion when it slips round a cylindrical handle, by the share `slip` of the handle's turn.
Transform with_slip(const Touch& touch, const Transform& motion, double slip);

}  // namespace crewfit
